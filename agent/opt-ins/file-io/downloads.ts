import { z } from 'zod';
import { endingOf } from '../../base/file-names.ts';
import { quote } from '../../base/text.ts';
import { Refusal } from '../../contract/failure.ts';
import { findDownload } from '../../tools/downloaded-files.ts';
import { excerpt, readFileText } from '../../tools/file-reading.ts';
import { tool } from '../../tools/tool.ts';
import { pathSegments } from '../shared/workspace-paths.ts';
import { saveToWorkspace } from './workspace-tools.ts';

export const downloadGet = tool({
  name: 'download_get',
  title: 'Read or keep a download',
  effect: 'adds_local',
  capability: 'file-io',
  description:
    'Read a text or PDF file that was downloaded in this conversation, or copy any download to the workspace.',
  input: z.object({
    name: z.string().max(300).optional().describe("The download's name. By default, the latest."),
    save_as: z.string().optional().describe('Copies it to this new file in the workspace, and does not read it.'),
    ...excerpt,
  }),
  intent: () => ({ kind: 'none' }),
  doing: () => 'Getting a download',
  async run({ name, save_as, ...input }, context) {
    const { conversation } = context.run;
    const found = findDownload(conversation, name);
    if (save_as === undefined) return readFileText(found, found.marks, input, context);
    if (endingOf(pathSegments(save_as).at(-1) ?? '') !== endingOf(found.name))
      throw new Refusal('bad_input', `The copy must keep the ending of ${quote(context.secrets.mask(found.name))}.`);
    // The copy could be uploaded without ever being read.
    conversation.mark(found.marks);
    return saveToWorkspace(conversation, save_as, found.bytes);
  },
});
