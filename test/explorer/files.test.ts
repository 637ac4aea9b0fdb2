import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import sirv from 'sirv';
import { expect, onTestFinished, test } from 'vitest';
import { cartClass, folderWith, shopDll, shopJar } from '../cli/cli.ts';
import { assembled, explore, pickInTree, row, settled, showView, TREE, textOf, VIEW_TITLES, visit } from './visit.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const REORDERING = '\u202e';

function served(files: Record<string, Uint8Array>, hash = '') {
  const folder = folderWith(files);
  return explore(
    Object.keys(files).map((name) => join(folder, name)),
    hash && `#v=1&files=served&${hash}`,
  );
}

function program(body: string): Record<string, Uint8Array> {
  return {
    'P.dll': assembled(`.assembly P {} .class public P { .method public static void Main() { .entrypoint ${body} } }`),
  };
}

test('any static host serves it from a sub-path, and a dropped file is sent nowhere', async () => {
  const site = sirv('dist');
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    site(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const page = await visit(`http://127.0.0.1:${server.address().port}/explorer/`);
  await page.getByText('Drop files').waitFor();
  await settled(page);
  expect(requests.filter((request) => /worker|corlib/.test(request))).toEqual([]);

  const drop = () =>
    page.evaluate(
      (bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], 'Dropped.dll'));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      [...readFileSync('examples/engine/Lessons.dll')],
    );
  await drop();
  await pickInTree(page, /^Lessons$/, 'Program', 'Gcd');
  await showView(page, 'Stepper');
  await page.getByLabel('a', { exact: true }).fill('84');
  await page.getByLabel('b', { exact: true }).fill('thirty');
  await page.keyboard.press('Enter');
  await textOf(page.getByRole('alert')).toContain('thirty');
  await page.getByLabel('b', { exact: true }).fill('36');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'To the end' }).click();
  await textOf(page.locator('.console pre')).toBe('The method returned 12.');
  expect(requests.filter((request) => !/^GET \/explorer\/[\w./-]*$/.test(request))).toEqual([]);

  await expect.poll(() => page.url()).toContain('step=');
  await page.reload();
  await textOf(page.locator('main')).toContain('Drop Dropped.dll here');
  await drop();
  await textOf(page.locator('.console pre')).toBe('The method returned 12.');
});

test('names and strings that look like markup, links or reordering are only text, in every view', async () => {
  const name = `${MARKUP}&view=bytes#${REORDERING}`;
  const dll = assembled(`
    .assembly '${name}' {}
    .class public '${name}' {
      .field public static string '${name}'
      .method public static void '${name}'() {
        .entrypoint
        ldstr "${name}"
        dup
        stsfld string '${name}'::'${name}'
        call void [System.Console]System.Console::WriteLine(string)
        ldc.i4.1
        newarr '${name}'
        pop
        ret
      }
    }`);
  // It is as long as the name that it replaces, so the class stays whole.
  const renamed = Buffer.from(
    cartClass.toString('latin1').replaceAll('java/lang/IllegalArgumentException', MARKUP.padEnd(34)),
    'latin1',
  );
  const page = await served({ 'a.zip': zipSync({ [`${MARKUP}.dll`]: dll, [`${MARKUP}/Cart.class`]: renamed }) });
  async function walk(views: string[]) {
    for (const title of views) {
      await showView(page, title);
      if (title === 'Stepper') await page.getByRole('button', { name: 'To the end' }).click();
      await settled(page);
      if (title !== 'Bytes' && title !== 'Tables') await textOf(page.locator('.stage')).toContain(MARKUP);
      expect(await page.locator('img').count()).toBe(1);
      expect(await page.locator('body').innerText()).not.toContain(REORDERING);
      expect(await page.getByRole('alert').count()).toBe(0);
    }
  }
  await pickInTree(page, /\.dll$/, /^<img.*#\\u202e$/, /\(\)$/);
  await walk(VIEW_TITLES.filter((title) => title !== 'Used by'));
  await page.reload();
  await textOf(page.locator('h1')).toBe(`${MARKUP}&view=bytes#\\u202e`);
  await pickInTree(page, /^<img[^.&]*>$/, /^Cart$/, /^add/);
  await walk(['Code', 'Bytes', 'Tables']);
});

test.each([
  ['a class file', 'Cut.class', cartClass.subarray(0, 700)],
  ['an assembly', 'Cut.dll', shopDll.subarray(0, 3000)],
  ['a jar', 'cut.jar', shopJar.subarray(0, 900)],
])('%s that is cut short opens at its fault', async (_, name, bytes) => {
  const page = await served({ [name]: bytes });
  const offset = Math.min(
    Number(/offset (0x\w+)/.exec(await page.getByRole('alert').innerText())[1]),
    bytes.length - 1,
  );
  const marked = page.locator('.hex .row:has(.is-picked)').first();
  await textOf(marked.locator('.hex-offset')).toBe((offset & ~15).toString(16).padStart(8, '0'));
  for (const title of VIEW_TITLES) await showView(page, title);
});

test('damage in one class hides nothing else of its jar, and a file of another kind is named for what it is', async () => {
  const page = await served({
    'a.jar': zipSync({ 'a/Cut.class': cartClass.subarray(0, 700), 'shop/Cart.class': cartClass }),
  });
  await textOf(page.locator('.figures')).toContain('5 methods');
  await page
    .getByRole('alert')
    .getByRole('link', { name: /Cut\.class: offset/ })
    .click();
  await page.locator('.hex .is-picked').first().waitFor();
  await page.getByLabel('Open…').setInputFiles('examples/jvm/Cart.java');
  await textOf(page.getByRole('alert')).toContain('found Java source');
});

test('references that are given, on the command line or in the page, turn what was unknown into links', async () => {
  const user = assembled(`.assembly extern Shop {} .assembly P {} .class public P {
    .method public static int32 Main(class [Shop]Shop.Cart) { ldarg.0 callvirt instance int32 [Shop]Shop.Cart::Total() ret } }`);
  const path = join(folderWith({ 'P.dll': user, 'Shop.dll': shopDll }), 'P.dll');
  const hash = '#v=1&files=served&file=P.dll&type=P&member=Main';
  const [alone, withRef] = [await explore([path], hash), await explore([path, '--ref', 'examples/dotnet'], hash)];
  await alone.locator('.code .is-unknown').waitFor();
  await alone.getByLabel('Add references…').setInputFiles('examples/dotnet/Shop.dll');
  for (const page of [alone, withRef]) {
    await page.locator('.code-operand a:not(.is-unknown)').click();
    await textOf(page.locator('.crumbs')).toMatch(/^References .*Shop\.dll Shop Cart Total$/);
  }
});

test('an endless loop is stopped, and can be stepped up to there', async () => {
  const page = await served(
    program('.locals init (int32) again: ldloc.0 ldc.i4.1 add stloc.0 br.s again'),
    'view=stepper&step=502',
  );
  await textOf(page.locator('.notice')).toContain('Stopped after');
  await textOf(page.locator('.sentence')).toContain('100 + 1 = 101');
});

test('endless recursion is a stack overflow, and invalid code is shown with its fault', async () => {
  const deep = await served(program('call void P::Main() ret'), 'view=stepper&step=900');
  await textOf(deep.locator('.stage')).toMatch(/Stack overflow.*and 895 more callers/);
  const invalid = await served(program('add ret'), 'file=P.dll&type=P&member=Main');
  await textOf(row(invalid, 'Instructions', 'add')).toMatch(/expected .*found/);
  await showView(invalid, 'Stepper');
  await textOf(invalid.locator('.stage')).toContain('InvalidProgramException');
});

test('a long run leaves the page alive, and can be cancelled and started again', async () => {
  // Each turn of the loop is few steps and much time, so only the ten seconds' budget would end it.
  const page = await served(
    program(
      'again: ldc.i4 20000000 newarr uint8 dup ldc.i4.0 ldc.i4 20000000 call void [System.Runtime]System.Array::Clear(class [System.Runtime]System.Array, int32, int32) pop br.s again',
    ),
    'view=stepper',
  );
  const running = page.locator('.activity', { hasText: 'Running' });
  await running.waitFor();
  await page.getByRole('searchbox').fill('main');
  await textOf(page.locator('.match-count')).toBe('1 result');
  for (const _ of [1, 2]) {
    await running.getByRole('button', { name: 'Cancel' }).click();
    await textOf(page.getByRole('alert')).toContain('Cancelled');
    await expect.poll(() => page.workers().length).toBe(1);
    await page.getByRole('button', { name: 'Try again' }).click();
  }
});

test('a file of more rows than a browser can scroll has only a screenful, and all can be reached', async () => {
  const page = await served(
    { 'Big.dll': Buffer.concat([shopDll, Buffer.alloc((40 << 20) - shopDll.length, 1)]) },
    'view=bytes&at=0x1400000',
  );
  const offsets = async () =>
    (await page.locator('.hex-offset').allInnerTexts()).map((text) => Number.parseInt(text, 16));
  await expect.poll(offsets).toContain(0x1400000);
  expect((await offsets()).length).toBeLessThan(60);
  await page.locator('.hex').evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await expect.poll(async () => (await offsets())[0]).toBeGreaterThan(0x1400000 + 300_000);
  await expect
    .poll(() => page.locator('.hex').evaluate((list) => list.scrollTop / list.scrollHeight))
    .toBeLessThan(0.6);
  await page.locator('.hex').press('End');
  await expect.poll(offsets).toContain((40 << 20) - 16);
});

test('a link that leads nowhere, or is from a later release, says so', async () => {
  const page = await served({ 'Shop.dll': shopDll }, 'file=Shop.dll&type=Gone');
  await textOf(page.getByRole('alert')).toContain('names Gone, which is not in the open files');
  await row(page, TREE, 'Shop.dll').click();
  await textOf(page.locator('h1')).toBe('Shop.dll');
  await page.goto(page.url().replace('v=1', 'v=2'));
  await textOf(page.locator('main')).toContain('later release');
});

test('the console has both streams, what is typed as input, and the frames of an exception', async () => {
  const page = await served(
    {
      'P.dll': assembled(`.assembly P {} .class public P {
        .method public static void Fail(string text) { ldarg.0 newobj instance void [System.Runtime]System.Exception::.ctor(string) throw }
        .method public static void Echo() {
          .try { call string [System.Console]System.Console::ReadLine() call void P::Fail(string) leave.s done }
          catch [System.Runtime]System.Exception { call void [System.Console]System.Console::WriteLine(object) leave.s done }
          done: call class [System.Runtime]System.IO.TextWriter [System.Console]System.Console::get_Error()
          ldstr "last" callvirt instance void [System.Runtime]System.IO.TextWriter::WriteLine(string)
          ret
        } }`),
    },
    'file=P.dll&type=P&member=Echo&view=stepper',
  );
  await page.getByLabel('Input').fill('typed');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await settled(page);
  await page.keyboard.press('End');
  await textOf(page.locator('.console pre')).toMatch(
    /^System\.Exception: typed at P\.Fail\(.*at P\.Echo\(\).* last The method returned/,
  );
});

test('an instance method and a property run on an object whose constructor is given arguments', async () => {
  const page = await served(
    {
      'P.dll': assembled(`.assembly P {} .class public P {
        .field int32 total
        .method public specialname rtspecialname instance void .ctor(int32 first) { ldarg.0 ldarg.1 stfld int32 P::total ret }
        .method public instance int32 Plus(int32 more) { ldarg.0 ldfld int32 P::total ldarg.1 add ret }
        .method public specialname instance int32 get_Total() { ldarg.0 ldfld int32 P::total ret }
        .property instance int32 Total() { .get instance int32 P::get_Total() } }`),
    },
    'file=P.dll&type=P&member=Plus&view=stepper',
  );
  async function run(fields: Record<string, string>, ending: string) {
    await textOf(page.locator('.stage')).toContain('Give the arguments');
    for (const [name, text] of Object.entries(fields)) await page.getByLabel(name, { exact: true }).fill(text);
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'To the end' }).click();
    await textOf(page.locator('.console pre')).toBe(ending);
  }
  await run({ first: '40', more: '2' }, 'The method returned 42.');
  await pickInTree(page, /^Total/);
  await run({ first: '7' }, 'The method returned 7.');
});

test('a run that needs a library says how to give it, and then goes on', async () => {
  const files = {
    'P.dll': assembled(`.assembly extern Lib {} .assembly P {}
      .method static int32 Main() { .entrypoint call int32 [Lib]Lib::Five() ret }`),
  };
  const library = assembled(
    '.assembly Lib {} .class public Lib { .method public static int32 Five() { ldc.i4.5 ret } }',
  );
  const page = await served(files, 'file=P.dll&view=stepper&step=9');
  await textOf(page.locator('.stage')).toMatch(/assembly Lib.* was not found.*Add references/);
  await page.getByLabel('Add references…').setInputFiles(join(folderWith({ 'Lib.dll': library }), 'Lib.dll'));
  await textOf(page.locator('.console pre')).toBe('The program ended with status 5.');
});

test('a method that returns a task ends with its result, as in run', async () => {
  const task = 'class [System.Runtime]System.Threading.Tasks.Task';
  const dll = assembled(`.assembly P {} .class public P { .method public static ${task}\`1<int32> Later() {
    ldc.i4.5 call ${task}\`1<!!0> ${task}::FromResult<int32>(!!0) ret } }`);
  const page = await served({ 'P.dll': dll }, 'file=P.dll&type=P&member=Later&view=stepper&step=9');
  await textOf(page.locator('.console pre')).toBe("The method's task ended with 5.");
});

test('a decimal is drawn as its number', async () => {
  const page = await served(
    program('ldc.i4.s 25 newobj instance void [System.Runtime]System.Decimal::.ctor(int32) pop ret'),
    'view=stepper&step=1',
  );
  await textOf(page.locator('.stack')).toBe('decimal 25');
});

test('a branch says which way it went, and an array how long it is', async () => {
  const page = await served(
    program('ldc.i4.s 40 newarr int32 ldc.i4.m1 ldc.i4.1 blt.un.s done nop done: pop ret'),
    'view=stepper&step=4',
  );
  await textOf(page.locator('.sentence')).toContain('Tested -1 < 1 (unsigned), and did not jump.');
  await textOf(page.locator('.object')).toMatch(/^#1 int\[\] .*\[11\] int 0 and 28 more$/);
});
