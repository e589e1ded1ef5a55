import { bodyOf, edgesOf, pixelsPerMetre, terrainOf } from "../../data/scene-map.ts";
import type { Move } from "../../rules/cards/changes.ts";
import type { JumpOrder, PushOrder, TokenMover } from "../../rules/cards/world.ts";
import type { Participant } from "../../rules/history/participant.ts";
import { lengthBetween, middleOf, SLACK, spaceNearest, type Point } from "../../rules/map/body.ts";
import { pointOfPush, pullToward, pushAway } from "../../rules/map/push.ts";
import { tokenOn } from "../base/measure.ts";
import { tokenOf } from "../base/names.ts";
import { planJump } from "./token-jumps.ts";
import { roomFor } from "./token-room.ts";
import type { Transaction } from "./transaction.ts";
import { documentAt } from "./writes.ts";

type Token = TokenDocument.Implementation;

/** Turns pushes into writes. Each push starts where the plan has left the token so far. */
export class TokenMoves implements TokenMover {
  constructor(private readonly transaction: Transaction) {}

  push(subject: Participant, { metres, pusher, stood, origin, tokens }: PushOrder): Move | null {
    const { world, context } = this.transaction;
    const chosen = [...tokens, ...context.tokens];
    const actor = world.actorOf(subject);
    // The tokens on the card come before those that whoever clicked Apply has selected.
    const named = tokenOf(actor, tokens);
    const token = named && tokens.includes(named.uuid) ? named : tokenOf(actor, chosen);
    const scene = token?.parent;
    const from = token && this.placeOf(token);
    const [body, scale] = [token && bodyOf(token, from), scene && pixelsPerMetre(scene)];
    if (!token || !scene || !from || !body || !scale) return null;
    const source = pusher && tokenOn(scene, world.actorOf(pusher), chosen);
    const own = source && bodyOf(source, (tokens.includes(source.uuid) && stood) || this.placeOf(source));
    // One who stands at the very centre of an area is pushed away from its user, and is pulled nowhere.
    const [middle, { centre }] = [middleOf(body), body];
    const start = origin && (metres < 0 || lengthBetween(origin, middle) > SLACK) ? origin : own?.centre;
    if (!start || (start !== origin && lengthBetween(start, centre) <= SLACK)) return null;
    const { grid, walls } = terrainOf(scene);
    const terrain = { grid, walls: [...walls, ...edgesOf(scene)] };
    const isFromUser = own && lengthBetween(start, own.centre) <= SLACK;
    const behind = isFromUser
      ? pointOfPush(own, body, grid)
      : { x: start.x + centre.x - middle.x, y: start.y + centre.y - middle.y };
    // A pull toward a large user ends beside it, and not inside it.
    const end = isFromUser ? spaceNearest(own, body.centre) : start;
    const hasRoom = roomFor(world, token, body, grid);
    const { by, length } =
      metres > 0
        ? pushAway(body, behind, metres * scale, terrain, hasRoom)
        : pullToward(body, end, -metres * scale, terrain, hasRoom);
    if (length === 0) return null;
    const to = { x: from.x + by.x, y: from.y + by.y };
    this.transaction.update(token, to);
    return { actor: subject.id, token: token.uuid, from, to };
  }

  jump(subject: Participant, order: JumpOrder): Move[] {
    return planJump(this.transaction, subject, order);
  }

  /** A token that has gone elsewhere since stays there. An author can edit their card, so the token must be the subject's. */
  moveBack(subject: Participant, { token: uuid, from, to }: Move): void {
    const actor = this.transaction.world.actorOf(subject);
    const token = tokenOf(actor, [uuid]);
    if (token?.uuid === uuid && lengthBetween(this.placeOf(token), to) === 0) this.transaction.update(token, from);
  }

  find(uuid: string): Point | null {
    const token = documentAt(uuid);
    return token instanceof TokenDocument ? this.placeOf(token) : null;
  }

  placeOf(token: Token): Point {
    const { transaction } = this;
    return { x: transaction.planned(token, "x", token._source.x), y: transaction.planned(token, "y", token._source.y) };
  }
}
