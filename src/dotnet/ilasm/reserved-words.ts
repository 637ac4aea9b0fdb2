import { OPCODES } from '../cil/opcodes.ts';

/**
 * ILAsm's keywords; the instruction names that it knows beyond the specification's table; and the stems that, as a
 * namespace, could join a type's name to spell an instruction.
 */
const WORDS = `abstract aggressiveinlining aggressiveoptimization algorithm alignment amd64 ansi any arm arm64 array as
assembly assert async at auto autochar beforefieldinit bestfit blob blob_object bool bstr byreflike bytearray byvalstr
callconv callmostderived carray catch cdecl cf char charmaperror cil class clsid constraint currency custom date decimal
default demand deny enum error explicit extended extends extern false famandassem family famorassem fastcall fault field
filetime filter final finally fixed flags float float32 float64 forwarder forwardref fromunmanaged handler hidebysig
hresult ia64 idispatch iidparam il implements implicitcom implicitres import in inheritcheck init initonly instance int
int16 int32 int64 int8 interface internalcall iunknown lasterr legacy library linkcheck literal lpstr lpstruct lptstr
lpvoid lpwstr managed marshal mdtoken method modopt modreq native nested newslot noappdomain noinlining nomachine
nomangle nometadata noncasdemand noncasinheritance noncaslinkdemand nooptimization noplatform noprocess notserialized
null nullref object objectref off on opt optil out permitonly pinned pinvokeimpl prejitdeny prejitgrant preservesig
private privatescope property public record refany reqmin reqopt reqrefuse reqsecobj request retainappdomain
retargetable rtspecialname runtime safearray sealed sequential serializable specialname static stdcall storage
stored_object stream streamed_object strict string struct synchronized syschar sysstring tbstr thiscall tls to true type
typedref uint uint16 uint32 uint64 uint8 unicode unmanaged unmanagedexp unsigned userdefined value valuetype vararg
variant vector virtual void wchar winapi windowsruntime with x86
brinst brinst.s brnull brnull.s brzero brzero.s codelabel endfault endmac illegal ldc.i4.M1 ldelem.any ldelem.u8
ldind.u8 prefix1 prefix2 prefix3 prefix4 prefix5 prefix6 prefix7 prefixref stelem.any unused
bne conv conv.ovf conv.r ldc ldind stind`;

let reserved: Set<string> | undefined;

/** A prefix counts without its dot, which a next name part would add. */
export function isReserved(word: string): boolean {
  reserved ??= new Set([...WORDS.split(/\s/), ...OPCODES.map(({ mnemonic }) => mnemonic.replace(/\.$/, ''))]);
  return reserved.has(word);
}
