/** Whether the framework that an assembly will run on is the one at hand, so that what it lacks is really missing. */
import { decodeUtf8 } from '../../../binary/text.ts';
import type { AssemblyName } from '../../../dotnet/metadata/assembly-name.ts';
import { isFrameworkAssembly, isFrameworkKey } from '../../../dotnet/types/binding.ts';
import { type Entry, readAll } from '../../../workspace/host.ts';
import type { DotnetUnit } from './unit.ts';

/** That of ASP.NET Core and Microsoft.Extensions. */
const ASPNET_KEY = 'adb9793829ddae60';
const CORE_NAME = /^(System\.Private\.CoreLib|System\.Runtime|mscorlib|netstandard)$/;
/** System.Runtime has had such versions since .NET Core 2.0. Lower ones are those of portable profiles. */
const FIRST_CORE_RUNTIME = 4.2;

export function isMicrosofts({ publicKeyToken }: AssemblyName): boolean {
  return isFrameworkKey(publicKeyToken) || publicKeyToken === ASPNET_KEY;
}

export class Surroundings {
  readonly #unit: DotnetUnit;
  #absentFramework: string | null | undefined;

  constructor(unit: DotnetUnit) {
    this.#unit = unit;
  }

  /** Why it is unknown whether something of that assembly will be there; undefined if it is known. */
  doubtAbout(assembly: AssemblyName, isFound: boolean): string | undefined {
    if (isFrameworkAssembly(assembly) || (isMicrosofts(assembly) && !isFound)) {
      this.#absentFramework ??= this.#findAbsentFramework() ?? null;
      if (this.#absentFramework !== null) return this.#absentFramework;
    }
    return this.#packageNeeds() ? 'a package does not carry the packages that it depends on' : undefined;
  }

  #findAbsentFramework(): string | undefined {
    const { module, world } = this.#unit;
    const { definition: core, caveat } = module.coreLibrary;
    if (core === undefined) return 'no .NET runtime was found, so its assemblies were not checked';
    if (caveat !== undefined) return `the runtime that was found is too old: ${caveat}`;
    const named = module.assemblyReferences.map(({ name }) => name).filter(({ name }) => CORE_NAME.test(name));
    const isForCore = named.every(
      ({ name, version: [major, minor] }) =>
        name !== 'mscorlib' && (name !== 'System.Runtime' || major + minor / 10 >= FIRST_CORE_RUNTIME),
    );
    if (core.name.name === 'System.Private.CoreLib' && !isForCore) {
      return 'it is built for .NET Framework or a portable profile, and the runtime that was found is .NET';
    }
    const installed = world.places.host.installed('dotnet').join('\n');
    const wanted = this.#beside(/\.runtimeconfig\.json$/).flatMap((text) =>
      text.includes('includedFrameworks') ? [] : (text.match(/Microsoft\.(AspNetCore|WindowsDesktop)\.App/g) ?? []),
    );
    const absent = wanted.find((name) => !installed.includes(name));
    return absent && `it runs on ${absent}, which was not found`;
  }

  #packageNeeds(): boolean {
    const manifest = this.#unit.view.entry.container?.nuspec;
    return manifest !== undefined && /<(dependency|frameworkReference|frameworkAssembly)\s/.test(this.#text(manifest));
  }

  #beside(names: RegExp): string[] {
    return this.#unit.world.places.beside(this.#unit.view.entry, names).map(({ entry }) => this.#text(entry));
  }

  #text(entry: Entry): string {
    return this.#unit.world.places.unlessFaulty(() => decodeUtf8(readAll(entry))) ?? '';
  }
}
