// A summoned token follows its summoner's effect. So no action writes it, and it goes and returns with whatever ends or
// restores that effect: the clock, a lost Concentration, Luck or Undo.

import * as v from "valibot";
import { levelOf } from "../../compat/levels.ts";
import { actorOf } from "../../data/bearer.ts";
import { combatantOf } from "../../data/combatants.ts";
import { provenanceOf } from "../../data/effect-flags.ts";
import { hasRunOut } from "../../data/effect-lifetime.ts";
import { standsFor } from "../../data/moment.ts";
import { bodyOf, edgesOf, placeOn, terrainOf } from "../../data/scene-map.ts";
import { DEPARTED_PATH, summonable, SUMMONED_PATH, summonedBy, summonedTokens } from "../../data/summons.ts";
import { SUMMONS_LIMIT } from "../../rules/abilities/outcomes/summon.ts";
import { stepToFreeSpace } from "../../rules/map/free-space.ts";
import { idOf } from "../base/checks.ts";
import { openHooks } from "../base/hooks.ts";
import { tokenOf } from "../base/names.ts";
import { enqueue } from "../base/queue.ts";
import { classOf, documentAt } from "../changes/writes.ts";
import { isLeadingTab } from "../commands/gm-tabs.ts";

type Effect = ActiveEffect.Implementation;
type Token = TokenDocument.Implementation;

/** A scene keeps the data of the last tokens that left it, so that an Undo brings them back as they were. */
const Departed = v.pipe(v.string(), v.parseJson(), v.array(v.object({ effect: v.string(), data: v.looseObject({}) })));
type Departed = v.InferOutput<typeof Departed>;
const DEPARTED_KEPT = 2 * SUMMONS_LIMIT;

let work: Promise<unknown> = Promise.resolve();

export function keepTokensWithSummons(): void {
  if (!game.user.isGM) return;
  const hooks = openHooks();
  const follow = (effects: readonly Effect[], areNew = false): void => {
    if (effects.some(summons)) soon(effects.filter(summons), areNew);
  };
  hooks.on("createActiveEffect", (effect: Effect) => follow([effect], true));
  // A summons also goes and returns with another of its bearer's effects, such as Concentrating.
  for (const hook of ["createActiveEffect", "updateActiveEffect", "deleteActiveEffect"])
    hooks.on(hook, (effect: Effect) => follow([...new Set([effect, ...(actorOf(effect.parent)?.effects ?? [])])]));
  hooks.on("realmspire.effectsChanged", ({ effects }: Actor.Implementation) => follow(effects.contents));
  const sweep = (): void => {
    if (summonedTokens().length > 0) soon([]);
  };
  for (const hook of ["deleteActor", "deleteToken"]) hooks.on(hook, sweep);
  sweep();
}

function summons(effect: Effect): boolean {
  return provenanceOf(effect)?.summons !== undefined;
}

function soon(effects: readonly Effect[], areNew = false): void {
  const catchUp = async (): Promise<void> => {
    // An action may still be being written, and takes its effects back if that fails.
    await queueIsDone();
    if (!game.user.isActiveGM || !isLeadingTab()) return;
    for (const scene of game.scenes) await dismissEnded(scene);
    for (const effect of effects) if (isInForce(effect.uuid)) await bring(effect, areNew);
  };
  work = work.then(catchUp).catch(console.warn);
}

function queueIsDone(): Promise<void> {
  return enqueue(() => Promise.resolve());
}

function isInForce(uuid: string): boolean {
  const found = documentAt(uuid);
  const effect = found?.documentName === "ActiveEffect" ? (found as unknown as Effect) : null;
  return effect !== null && !effect.disabled && !hasRunOut(effect);
}

function departedFrom({ _source }: Scene.Implementation): Departed {
  const { success, output } = v.safeParse(Departed, foundry.utils.getProperty(_source, DEPARTED_PATH));
  return success ? output : [];
}

function storeDeparted(scene: Scene.Implementation, departed: Departed): Promise<unknown> {
  // As text, because Foundry would split the keys of a token's data at their dots.
  return scene.update({ [DEPARTED_PATH]: JSON.stringify(departed.slice(-DEPARTED_KEPT)) } as object);
}

async function dismissEnded(scene: Scene.Implementation): Promise<void> {
  const leaving = scene.tokens.contents.flatMap((token) => {
    const effect = summonedBy(token);
    return effect === undefined || isInForce(effect) ? [] : { effect, data: token.toObject() };
  });
  if (leaving.length === 0) return;
  const ids = leaving.map(({ data }) => String(data._id));
  await storeDeparted(scene, [...departedFrom(scene), ...leaving]);
  for (const parent of game.combats) {
    const gone = parent.combatants.filter(({ sceneId, tokenId }) => sceneId === scene.id && ids.includes(`${tokenId}`));
    if (gone.length > 0) await classOf("Combatant").deleteDocuments(gone.map(idOf), { parent });
  }
  // Leaving a combat is a command, which still needs the token's actor.
  await queueIsDone();
  await classOf("Token").deleteDocuments(ids, { parent: scene });
}

/** Only a new effect makes new tokens, so one that the GM has deleted stays away. */
async function bring(effect: Effect, isNew: boolean): Promise<void> {
  const summoner = actorOf(effect.parent);
  const isIts = (each: Departed[number]): boolean => each.effect === effect.uuid;
  const left = game.scenes.find((scene) => departedFrom(scene).some(isIts));
  if (!summoner || summonedTokens().some((token) => summonedBy(token) === effect.uuid)) return;
  const own = tokenOf(summoner, []);
  const parent = left ?? own?.parent;
  const back =
    left &&
    departedFrom(left)
      .filter(isIts)
      .map((each) => each.data);
  const data = back ?? (isNew && own ? await newTokens(effect, summoner, own) : []);
  if (!parent || data.length === 0) return;
  const tokens = (await classOf("Token").createDocuments(data, { parent, keepId: true })) as Token[] | undefined;
  if (left)
    await storeDeparted(
      left,
      departedFrom(left).filter((each) => !isIts(each)),
    );
  await joinCombat(summoner, tokens ?? []);
}

/** They are on their summoner's side, and hidden if their summoner is. */
async function newTokens(effect: Effect, summoner: Actor.Implementation, own: Token): Promise<object[]> {
  const { name = "", count = 0, at } = provenanceOf(effect)?.summons ?? {};
  const [actor, scene, level] = [summonable(summoner, name), own.parent, levelOf(own)];
  if (!actor || !scene) return [];
  const { x, y, elevation, hidden, disposition } = own._source;
  const aimed = at?.scene === scene.id && at.level === level && placeOn(own, at.origin) ? at.origin : null;
  const point = aimed ?? bodyOf(own)?.spaces[0];
  const { grid, walls } = terrainOf(scene);
  const terrain = { grid, walls: [...walls, ...edgesOf(scene)] };
  // Stepping aside from the aim for a hidden token would give it away.
  const bodies = scene.tokens.contents.flatMap((token) => (aimed && token.hidden ? [] : (bodyOf(token) ?? [])));
  const shared = { x, y, elevation, hidden, disposition, actorLink: false, ...(level && { level }) };
  const tokens: object[] = [];
  while (tokens.length < Math.min(count, SUMMONS_LIMIT)) {
    const token = await actor.getTokenDocument(shared, { parent: scene });
    const start = (aimed && placeOn(token, aimed)) ?? { x, y };
    const body = bodyOf(token, start);
    // With no room anywhere near, it still comes, and is the GM's to place.
    const step = (body && point && stepToFreeSpace(body, point, bodies, terrain)) ?? { x: 0, y: 0 };
    const place = { x: start.x + step.x, y: start.y + step.y };
    bodies.push(...[bodyOf(token, place) ?? []].flat());
    tokens.push(foundry.utils.mergeObject(token.toObject(), { ...place, [SUMMONED_PATH]: effect.uuid }));
  }
  return tokens;
}

/** As our default, they have their summoner's initiative. They also join a combat that has not begun. */
async function joinCombat(summoner: Actor.Implementation, tokens: readonly Token[]): Promise<void> {
  const all = game.combats.contents.flatMap(({ combatants }) => combatants.contents);
  const { parent, initiative } = combatantOf(summoner) ?? all.find((each) => standsFor(each, summoner)) ?? {};
  const data = tokens.map(({ id, actorId, hidden, parent: scene }) => {
    return { tokenId: id, actorId, sceneId: scene?.id, hidden, initiative };
  });
  if (parent && data.length > 0) await classOf("Combatant").createDocuments(data, { parent });
}
