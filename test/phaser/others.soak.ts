import { describe, expect, test } from 'vitest';
import { onRenderer, useSite } from '../draw/rig.js';
import { useVersion } from '../draw/version.js';
import { testPhaser } from './suites.js';

describe('the installed Phaser', () => {
  const url = useSite('test/phaser/page');
  testPhaser({ url, renderer: 'webgl2' });
  describe('on SwiftShader', () => testPhaser({ url, renderer: 'webgl', graphics: 'webgpu' }));
});

describe('the oldest Phaser', () => {
  testPhaser({ url: useSite('test/phaser/page', useVersion('phaser', '4.0.0')), renderer: 'webgl', version: '4.0.0' });
});

describe('Phaser 3', () => {
  const url = useSite('test/phaser/page', useVersion('phaser', '3.90.0'));
  onRenderer({ url, renderer: 'webgl', version: '3.90.0' }, function refusal({ run }) {
    test('is refused by name', async () => {
      await expect(run((kit) => kit.create(kit.poolOf([])))).rejects.toThrow(
        'or a later 4.x, but 3.90.0 is installed.',
      );
    });
  });
});
