// The Table section: the round in play, above or beside the seats.

import { act, call, can, press } from "./box.js";
import { confirmed } from "./dialogs.js";
import { counted, find, make, redraw, sentence, write } from "./dom.js";
import { startNewEvening } from "./evening.js";
import { nameOf } from "./rulings.js";
import { showSeats } from "./seats.js";

const PHASES = { lobby: "Between rounds", countdown: "Get ready", play: "In play", finale: "Finale", result: "Round over" };
const START_AFTER_MS = 700; // Start takes the place of Next round, under the same finger

const start = find("#start");
let latest;
let needed; // players, before a round can start
let enough; // to start one
let justEnded = false;

export function show(table, stale, event) {
  [latest, needed] = [table, event.needed];
  // The event may be older than the table, and then its count of players is too.
  enough = !needed && table.status.playing.length >= event.status.playing.length && event.status.phase === "lobby";
  const { phase, menu } = table.status;
  find("#round").dataset.phase = phase;
  write(find("#phase"), menu && phase !== "lobby" ? "Paused" : PHASES[phase]);
  write(find("#situation"), situation(table));
  showButtons(table);
  redraw(find("#rulings"), table.rulings, (rulings) =>
    rulings.toReversed().map((ruling) => make("li", {}, sentence(ruling.sentence))),
  );
  write(find("#latest-ruling"), table.rulings.at(-1)?.sentence ?? "");
  showSeats(table, event);
}

function showButtons(table) {
  const { phase, menu } = table.status;
  const offer = (selector, shown, useful = true) => Object.assign(find(selector), { hidden: !shown, ariaDisabled: !useful });
  const undoes = table.undo ?? table.rulings.at(-1)?.sentence; // version 0.2.0 does not say
  write(start, phase === "result" ? "Next round" : "Start the round");
  offer("#start", !menu && ["lobby", "result"].includes(phase), phase === "result" || (enough && !justEnded));
  offer("#fresh-start", table.offer === "new evening");
  offer("#resume", menu);
  offer("#no-call", phase === "play" && table.edition === "special", table.caller);
  offer("#undo-flip", phase === "finale", table.undo_flip).title = table.undo_flip ?? "";
  offer("#end-round", !["lobby", "result"].includes(phase));
  write(offer("#undo", phase !== "lobby", undoes), undoes ? `Undo: ${undoes}` : "Undo");
}

function situation(table) {
  const { phase, menu, playing, out, caller, turn, cards_left: cards, loser } = table.status;
  const who = (seat) => nameOf(table, seat);
  if (menu) return table.restored ? "This round was brought back after a restart." : "The box's menu is open.";
  if (table.offer === "new evening") return "The scores from last time are still on the board. To keep them, just play.";
  if (phase === "lobby") {
    if (!playing.length) return "Nobody is in yet. Players join by pressing their seat's button.";
    const more = needed ? ` A round needs ${needed} more.` : "";
    return `${counted(playing.length, "player")} ${playing.length === 1 ? "is" : "are"} in.${more}`;
  }
  if (phase === "countdown") return "The countdown is running.";
  if (phase === "finale") return `${who(turn)} flips next, with ${counted(cards, "card")} face down.`;
  if (phase === "result") return `${who(loser)} lost. ${sentence(table.forfeit)}`;
  if (caller) return `${who(caller)} has called. Who lost the call?`;
  const lapsed = table.caller ? ` ${who(table.caller)} called a moment ago.` : "";
  return `${playing.length} playing, ${out.length} out.${lapsed}`;
}

const startRound = () => act(can("start_round") ? call("start_round") : press("green")); // version 0.2.0 lacks it

function nextRound() {
  justEnded = true;
  setTimeout(() => {
    justEnded = false;
    showButtons(latest);
  }, START_AFTER_MS);
  return act(call("end_round"));
}

async function endRound() {
  const counts = latest.ending ?? "Nobody loses, but its rulings still count.";
  if (await confirmed("End this round?", `${counts} It cannot be taken up again.`, "End it")) await act(call("end_round"));
}

function undo() {
  const taken = find("#undo").textContent.replace("Undo", "Taken back");
  return act(call("undo"), { done: () => sentence(taken) });
}

// While the box has not answered, another click is the same wish again.
function onClick(selector, action) {
  let busy = false;
  find(selector).addEventListener("click", async ({ currentTarget }) => {
    if (busy || currentTarget.ariaDisabled === "true") return;
    busy = true;
    await action().finally(() => (busy = false));
  });
}

onClick("#start", () => (latest.status.phase === "result" ? nextRound() : startRound()));
onClick("#fresh-start", startNewEvening);
onClick("#resume", () => act(press("menu")));
onClick("#no-call", () => act(call("no_call"), { done: () => "The call is dropped." }));
onClick("#undo-flip", () => act(call("undo_flip"), { done: () => "The flip is taken back." }));
onClick("#end-round", endRound);
onClick("#undo", undo);
