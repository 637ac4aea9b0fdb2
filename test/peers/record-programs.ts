/** Records the programs of the current folder's Debug.dll and Release.dll. With no argument, each lists its programs. */
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { recordingPath } from '../engine/recordings.ts';
import { transcriptOnDotnet } from './dotnet-run.ts';

rmSync('recorded', { recursive: true, force: true });
mkdirSync('recorded');
for (const name of transcriptOnDotnet('Release.dll', []).split('\n').slice(0, -2)) {
  const release = transcriptOnDotnet('Release.dll', [name]);
  const debug = transcriptOnDotnet('Debug.dll', [name]);
  writeFileSync(recordingPath('.', name, 'Release'), release);
  if (debug !== release) writeFileSync(recordingPath('.', name, 'Debug'), debug);
}
