import type { Socket } from 'node:net';
import type { z } from 'zod';

/** In characters. The largest frames are screenshots. */
export const longestFrame = 16_000_000;

/** Reads one JSON frame a line. Anything that is too long or not a frame closes the connection. */
export function receive<Frame>(socket: Socket, schema: z.ZodType<Frame>, handle: (frame: Frame) => void): void {
  let line = '';
  // A `close` event follows every error.
  socket.on('error', () => {});
  socket.setEncoding('utf8').on('data', (chunk: string) => {
    try {
      for (const piece of chunk.split(/(?<=\n)/)) {
        line += piece;
        if (line.length > longestFrame) throw new RangeError('The frame is too long.');
        if (!piece.endsWith('\n')) return;
        handle(schema.parse(JSON.parse(line)));
        line = '';
      }
    } catch {
      socket.destroy();
    }
  });
}

export function send<Frame>(socket: Socket, frame: Frame): void {
  if (socket.writable) socket.write(`${JSON.stringify(frame)}\n`);
}
