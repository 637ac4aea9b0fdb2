import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { assemble } from '../../src/dotnet/index.ts';
import { startExplorer } from '../explorer/server.ts';
import { CAN_LINK } from '../links.ts';
import { BYTELENS, bytelens, cartClass, folderWith, SHOP_JAR, shopDll } from './cli.ts';

async function serving(...words: string[]) {
  const { address, stop } = await startExplorer(...words);
  onTestFinished(() => void stop());
  const { hostname, port } = new URL(address);
  async function get(path: string, options = {}) {
    const [response] = await once(request({ hostname, port, path, ...options }).end(), 'response');
    return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
  }
  const index = JSON.parse(`${(await get('/inputs/index.json')).body}`);
  return { hostname, port, get, index, paths: index.files.map(({ path }) => path) };
}

test('it serves the site on loopback, under a policy, to requests that name loopback', async () => {
  const { hostname, port, get } = await serving();
  expect(hostname).toBe('127.0.0.1');
  const { status, headers, body } = await get('/');
  expect([status, `${body}`]).toEqual([200, expect.stringContaining('<title>Bytelens</title>')]);
  expect(headers['content-security-policy']).toContain("default-src 'self'");
  expect(headers['access-control-allow-origin']).toBeUndefined();
  expect((await get('/', { headers: { host: `localhost:${port}` } })).status).toBe(200);
  for (const host of ['other.example', `localhost.example:${port}`])
    expect((await get('/inputs/index.json', { headers: { host } })).status).toBe(403);
  expect((await get('/', { method: 'POST' })).status).toBe(405);
  expect(bytelens(['explore', '--no-open', '--port', port])).toMatchObject({
    status: 2,
    stderr: `port ${port}: address already in use\n`,
  });
});

test('it serves what it was given, and nothing beside or hidden in it', async () => {
  const folder = folderWith({
    'Shop.dll': shopDll,
    'Shop.pdb': 'beside',
    'libs/Cart.class': cartClass,
    'libs/.env': 'hidden',
  });
  const { get, index, paths } = await serving(join(folder, 'Shop.dll'), '--ref', join(folder, 'libs'), '--no-search');
  const files = `/inputs/${index.version}/`;
  expect(paths).toEqual(['Shop.dll', '(references)/libs/Cart.class']);
  expect((await get(`${files}batch`)).body.equals(shopDll)).toBe(true);
  expect((await get(`${files}1`)).body.equals(cartClass)).toBe(true);
  for (const path of [`${files}2`, '/inputs/Shop.pdb', '/../cli/bytelens.cjs', '/%2e%2e/cli/bytelens.cjs', '/%'])
    expect([path, (await get(path)).status]).toEqual([path, 404]);
  rmSync(join(folder, 'libs/Cart.class'));
  expect((await get(`${files}1`)).status).toBe(410);
});

test('it finds the PDB of the build, and with --beside the assemblies that references lead to, and nothing else', async () => {
  const il = (name: string, more = '') => assemble(`${more} .assembly ${name} {} .class C {}`, { pdb: 'text' }).module;
  const app = il('App', '.assembly extern Used {}');
  const folder = folderWith({
    'App.dll': app.bytes,
    'App.pdb': app.pdb,
    'Used.dll': il('Used').bytes,
    'Unused.dll': il('Unused').bytes,
    'Stale.dll': il('Stale', '.method static void M() { ret }').bytes,
    'Stale.pdb': app.pdb,
    'notes.txt': 'beside',
  });
  const inputs = [join(folder, 'App.dll'), join(folder, 'Stale.dll')];
  const [usual, beside, named, withRef] = await Promise.all(
    [[], ['--beside'], ['--no-search'], ['--ref', folder]].map((flags) => serving(...inputs, ...flags)),
  );
  for (const { index, paths } of [usual, beside, withRef]) {
    expect(index.inputs).toEqual(['App.dll', 'Stale.dll']);
    expect(paths.filter((path) => !path.startsWith('(references)/'))).toEqual(['App.dll', 'Stale.dll', 'App.pdb']);
  }
  const neighbours = ({ paths }) => paths.filter((path) => /[uU]sed\.dll|notes/.test(path));
  expect([neighbours(usual), neighbours(beside)]).toEqual([[], [expect.stringMatching(/\/Used\.dll$/)]]);
  expect(named.paths).toEqual(['App.dll', 'Stale.dll']);
});

test('of an installed .NET it serves what the references of served files lead to', async () => {
  const il = (name: string, more = '') => assemble(`${more} .assembly ${name} {}`).module.bytes;
  const folder = folderWith({
    'app/App.dll': il('App', '.assembly extern Used {}'),
    'app/.hidden/Other.dll': il('Other', '.assembly extern Unused {}'),
    'dotnet/shared/Microsoft.NETCore.App/10.0.0/Used.dll': il('Used'),
    'dotnet/shared/Microsoft.NETCore.App/10.0.0/Unused.dll': il('Unused'),
  });
  vi.stubEnv('DOTNET_ROOT', join(folder, 'dotnet'));
  onTestFinished(() => void vi.unstubAllEnvs());
  expect((await serving(join(folder, 'app'))).paths).toEqual(['app/App.dll', '(references)/Used.dll']);
});

test.runIf(CAN_LINK)(
  'a link in a folder is followed only to what is served anyway, even one that is made later',
  async () => {
    const folder = folderWith({
      'app/Cart.class': cartClass,
      'app/.env': 'hidden',
      'named/Shop.dll': shopDll,
      'private/notes.txt': 'outside',
    });
    const links = {
      'app/Same.class': 'app/Cart.class',
      'app/Shop.dll': 'named/Shop.dll',
      'app/env': 'app/.env',
      'app/notes.txt': 'private/notes.txt',
      'app/private': 'private',
      'app/dangling': 'gone',
      current: 'app',
    };
    for (const [link, target] of Object.entries(links)) symlinkSync(join(folder, target), join(folder, link));
    const { get, index, paths } = await serving(join(folder, 'current'), join(folder, 'named/Shop.dll'));
    expect(paths.filter((path) => !path.startsWith('(references)/'))).toEqual([
      'current/Cart.class',
      'current/Same.class',
      'current/Shop.dll',
      'named/Shop.dll',
    ]);
    rmSync(join(folder, 'app/Cart.class'));
    symlinkSync(join(folder, 'named/../private/notes.txt'), join(folder, 'app/Cart.class'));
    const { status, body } = await get(`/inputs/${index.version}/0`);
    expect([status, `${body}`]).toEqual([410, expect.stringContaining('a link to something that was not named')]);
  },
);

test('an entry of a container is served without the container, and a missing input ends it', async () => {
  const { index } = await serving(`${SHOP_JAR}!/shop/Cart.class`, '--no-search');
  expect(index).toMatchObject({ inputs: ['Cart.class'], files: [{ path: 'Cart.class', size: cartClass.length }] });
  expect(bytelens(['explore', '--no-open', 'gone.jar'])).toMatchObject({
    status: 2,
    stderr: 'gone.jar: no such file or folder\n',
  });
});

test('a new index has the new build, and the positions of the old one lead nowhere', async () => {
  const path = join(folderWith({ App: shopDll }), 'App');
  const { get, index } = await serving(path);
  writeFileSync(path, cartClass);
  const { version } = JSON.parse(`${(await get('/inputs/index.json')).body}`);
  expect((await get(`/inputs/${version}/0`)).body.equals(cartClass)).toBe(true);
  expect((await get(`/inputs/${index.version}/0`)).status).toBe(404);
});

// With no desktop in its environment, xdg-open runs what BROWSER names.
test.runIf(process.platform === 'linux')('by default it hands its address to a browser', async () => {
  const browser = join(folderWith({ browser: '#!/bin/sh\necho "$1" > "$0.address"\n' }), 'browser');
  chmodSync(browser, 0o755);
  const server = spawn(process.execPath, [BYTELENS, 'explore'], { env: { PATH: process.env.PATH, BROWSER: browser } });
  onTestFinished(() => void server.kill());
  const [address] = await once(server.stdout, 'data');
  await expect.poll(() => readFileSync(`${browser}.address`, 'utf8'), { timeout: 20_000 }).toBe(`${address}`);
});
