// The main job through `ubaldo serve`, against a Bot API server by other people: npm's telegram-test-api.
//
//     uv run node benchmarks/emulator.js            (Node 18 or later; --bare leaves the shim out)

const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const net = require("node:net");
const os = require("node:os");
const path = require("node:path");
const { buffer } = require("node:stream/consumers");
const { setTimeout: sleep } = require("node:timers/promises");

const EMULATOR = "telegram-test-api@4.2.1";
const TOKEN = "666:emulated";
const HOST = "127.0.0.1";
const PATIENCE_MS = 30_000;
const bare = process.argv.includes("--bare");

// All that the emulator is given. It has no sendDocument.
function shim(server) {
  return async (request, response, next) => {
    if (!request.path.endsWith("/sendDocument")) return next();
    const form = Object.fromEntries(await new Response(await buffer(request), { headers: request.headers }).formData());
    response.json({ ok: true, result: server.addBotMessage({ ...form, document: await form.document.text() }, TOKEN) });
  };
}

async function startEmulator(folder, calls) {
  execFileSync("npm", ["install", "--silent", "--ignore-scripts", "--prefix", folder, EMULATOR]);
  const installed = (name) => require(path.join(folder, "node_modules", name));
  const server = new (installed("telegram-test-api"))({ host: HOST, port: await freePort(), storeTimeout: 3600 });
  const front = installed("express")().use((request, response, next) => {
    const method = request.path.startsWith("/bot") && path.basename(request.path);
    response.on("finish", () => method && calls.add(`${method} ${response.statusCode}`));
    next();
  });
  if (!bare) front.use(shim(server));
  server.webServer = front.use(server.webServer);
  await server.start();
  return server;
}

async function freePort() {
  const socket = net.createServer().listen(0, HOST);
  await once(socket, "listening");
  const { port } = socket.address();
  await once(socket.close(), "close");
  return port;
}

async function until(what, look) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(50)) {
    const found = look();
    if (found) return found;
  }
  assert.fail(`never came: ${what}`);
}

async function play(server, code) {
  const anna = server.getClient(TOKEN, { userId: 7, chatId: 7, firstName: "Anna" });
  const from = { language_code: "en" };
  const shown = () => server.storage.botMessages.map(({ message, messageId }) => ({ ...message, id: messageId }));
  const buttons = (message) => message.reply_markup?.inline_keyboard.flat() ?? [];
  const confirm = (message) => buttons(message).find((button) => button.style === "success");

  async function step(what, send, isTheAnswer) {
    const before = shown().length;
    await send();
    const answer = await until(`the answer to ${what}`, () => shown().slice(before).find(isTheAnswer));
    console.log(`ok  ${what}`);
    return answer;
  }
  const say = (text, isTheAnswer) => step(text, () => anna.sendMessage(anna.makeMessage(text, { from })), isTheAnswer);
  const saying = (words) => (message) => words.test(message.text ?? "");
  // The emulator's taps do not say which message they are on, unless they are told.
  const tap = ({ id, text }, button) => () =>
    anna.sendCallback(anna.makeCallbackQuery(button.callback_data, { from, message: { message_id: id, text } }));

  await say(`/start ${code}`, saying(/./));
  await say("I bought 6 eggs and 2 courgettes", saying(/6 eggs/));
  const card = await say("what's for dinner?", confirm);
  const taken = await step("a tap on the card", tap(card, confirm(card)), saying(/egg|courgette/));
  await until("the card's edit", () => shown().find(({ id }) => id === card.id).text !== card.text);
  await say("/buy 1 kg of potatoes", saying(/potatoes/i));
  await say("/list", (message) => saying(/potatoes/i)(message) || buttons(message).some(saying(/potatoes/i)));
  const exported = JSON.parse((await say("/export", (message) => message.document)).document);

  const eggsCooked = Number(/(\d+) eggs?/.exec(taken.text)[1]);
  const rows = (section) => Object.fromEntries(exported[section].map((row) => [row.food, row.amount]));
  assert.equal(rows("pantry").egg, 6 - eggsCooked);
  assert.deepEqual(rows("shopping"), { potato: 1000 });
  console.log(`ok  the export has ${6 - eggsCooked} eggs left, and the potatoes on the list`);
}

async function main(folder) {
  const calls = new Set();
  const server = await startEmulator(folder, calls);
  const bot = spawn("ubaldo", ["serve"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
    env: {
      PATH: process.env.PATH,
      HOME: os.homedir(),
      TELEGRAM_BOT_TOKEN: TOKEN,
      TELEGRAM_API_URL: server.config.apiURL,
      UBALDO_DATA_DIR: path.join(folder, "data"),
      UBALDO_OFF_URL: "off",
      UBALDO_LOG_FORMAT: "text",
    },
  });
  const stopped = once(bot, "exit");
  let printed = "";
  bot.stdout.on("data", (text) => (printed += text));
  try {
    await play(server, await until("the owner's link", () => /start=([\w-]+)/.exec(printed)?.[1]));
  } finally {
    bot.kill();
    await stopped;
    await server.stop();
    console.log(`Calls, and the emulator's answers: ${[...calls].sort().join(", ")}`);
  }
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "ubaldo-"));
main(folder).finally(() => fs.rmSync(folder, { recursive: true, force: true }));
