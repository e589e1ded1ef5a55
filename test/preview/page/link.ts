/** The page's line to the preview server: the double's connection, and questions about the world. */
export async function openLink(generation: number) {
  const socket = new WebSocket(new URL(`socket?foundry=${generation}`, location.href.replace(/^http/, "ws")));
  await new Promise((resolve, reject) => {
    socket.addEventListener("open", resolve);
    socket.addEventListener("error", () => reject(new Error("The preview server is not answering.")));
  });

  const questions = new Map();
  const inbox: unknown[] = [];
  let receive = (message): unknown => inbox.push(message);
  let asked = 0;
  let sent = 0;
  let heard = 0;

  socket.addEventListener("message", (event) => {
    const { game, id, answer, error } = JSON.parse(event.data);
    if (game) {
      heard++;
      return receive(game);
    }
    const { resolve, reject } = questions.get(id);
    questions.delete(id);
    return error ? reject(new Error(error)) : resolve(answer);
  });

  return {
    /** How many of the game's messages have come and gone. */
    traffic: () => sent + heard,
    ask: (ask: string, data?: unknown): Promise<any> =>
      new Promise((resolve, reject) => {
        questions.set(++asked, { resolve, reject });
        socket.send(JSON.stringify({ id: asked, ask, data }));
      }),
    connection: {
      send(game) {
        sent++;
        socket.send(JSON.stringify({ game, heard }));
      },
      onMessage(handler) {
        receive = handler;
        for (const message of inbox.splice(0)) handler(message);
      },
      close: () => socket.close(),
    },
  };
}
