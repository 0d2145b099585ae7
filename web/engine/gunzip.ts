export const gunzip = (packed: Response): Response =>
  new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")));
