// Obeys the words of its prompt, and logs each launch to calls.jsonl in its home:
//   hold=NAME      waits until the file NAME is in the home       write=PATH   creates a file
//   fail=CODE[:N]  fails, or does so the first N times            size=N       pads the answer
//   json=N         answers in JSON from the Nth launch on         silent       reports no session or spend
//   early          reports its spend before it holds              daemon       leaves a process of its own
//   ls             answers with the names in its folder
const { spawn } = require('node:child_process');
const { randomUUID } = require('node:crypto');
const fs = require('node:fs');
const { join } = require('node:path');

if (process.argv[2] === '--version') {
  console.log('1.2.3');
  process.exit();
}
const home = (name) => join(process.env.HOME, name);
const prompt = fs.readFileSync(0, 'utf8');
const [firstLine] = prompt.split('\n');
const words = Object.fromEntries(firstLine.split(' ').map((word) => [...word.split('='), true]));
const request = JSON.parse(process.argv[2]);
const say = (step) => console.log(JSON.stringify(step));

const logged = fs.existsSync(home('calls.jsonl')) ? fs.readFileSync(home('calls.jsonl'), 'utf8') : '';
const launch = logged.split(`"firstLine":${JSON.stringify(firstLine)},`).length;
const daemon = words.daemon && spawn('sleep', ['600'], { detached: true, stdio: 'ignore' });
if (daemon) daemon.unref();
if (words.write) fs.writeFileSync(words.write, `${firstLine}\n`);
const answer = `answer-${randomUUID()}`;
const facts = { pid: process.pid, daemon: daemon?.pid, key: process.env.FAKE_API_KEY };
fs.appendFileSync(
  home('calls.jsonl'),
  `${JSON.stringify({ firstLine, prompt, answer, ...request, ...facts })}\n`,
);

const costUsd = request.id === 'fake' ? 0.1 : undefined;
const spend = { type: 'usage', costUsd, usage: { inputTokens: 90, outputTokens: 10 } };
if (words.early) say({ events: [spend] });

function finish() {
  if (words.hold && !fs.existsSync(home(words.hold))) return setTimeout(finish, 10);
  const events = words.silent ? [] : [{ type: 'session', sessionId: randomUUID() }, spend];
  const [code, times = Number.POSITIVE_INFINITY] = words.fail?.split(':') ?? [];
  if (code && launch <= times)
    return say({ events, outcome: { error: { code, message: `Refused: ${prompt}` } } });
  let text = answer.padEnd(Number(words.size ?? 0), 'é');
  if (launch >= words.json) text = JSON.stringify({ z: answer, a: 1 });
  if (words.ls) text = fs.readdirSync('.').sort().join(' ');
  return say({ events, outcome: { text } });
}
finish();
