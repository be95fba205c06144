// Joins the parts. The page knows no rules: it sends edges, and draws what the pins and buses do.

import { Buzzer } from "./buzzer.js";
import { Hands } from "./hands.js";
import { Lid } from "./lid.js";
import { Link } from "./link.js";
import { Oled } from "./oled.js";
import { Ring } from "./ring.js";

const AGAIN = "Run “yfj sim” or “make play” again, and this page will find it.";
const NOTICES = {
  lost: ["Connection lost", "Is the simulator still running? Trying again…"],
  exit: ["The box has stopped", AGAIN],
  crashed: ["The box has crashed", `Its terminal says why. ${AGAIN}`],
  "shut down": ["The box has shut down", `Good night. ${AGAIN}`],
};

const find = (selector) => document.querySelector(selector);
const lid = new Lid(find("#box"));
const ring = new Ring(find("#ring"), find("#glow"));
const displays = [new Oled(find("#oled")), new Oled(find("#close-up"))];
const buzzer = new Buzzer(find("#sound"));
const link = new Link(show, showLoss);
const hands = new Hands(find("#box"), (message) => link.send(message));

function show(news) {
  if (news.layout) build(news.layout);
  if (news.labels) label(news.labels);
  if (news.closed) lid.showClosed(news.closed);
  if (news.lamps) lid.showLamps(news.lamps);
  if (news.ring) ring.show(news.ring);
  if (news.panel) displays.forEach((display) => display.show(news.panel));
  if (news.notes) buzzer.play(news.notes);
}

function build(layout) {
  hands.letGo();
  lid.build(layout.seats);
  ring.build(layout.pixels, layout.seats);
  displays.forEach((display) => display.build(layout.display));
  hands.labelKeys();
  find("#sound").hidden = !layout.buzzer;
  document.body.dataset.link = "open";
  stayAwake();
}

function label({ names, clean }) {
  const oath = clean ? "You Flippin'" : "You Fuckin'";
  find("#oath").textContent = oath;
  document.title = `${oath} Joker`;
  lid.showNames(names);
}

function showLoss(why) {
  const [heading, advice] = NOTICES[why] ?? NOTICES.exit;
  hands.letGo();
  buzzer.hush();
  document.body.dataset.link = "closed";
  find("#notice strong").textContent = heading;
  find("#notice span").textContent = advice;
}

// Minutes can pass with every hand on the cards. A browser that refuses merely dims its screen.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
find("#full").hidden = !document.fullscreenEnabled;
find("#full").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
