// Nothing is drawn: the canvas is a list of the viewed scene's tokens.
import { Hooks } from "../hooks.ts";
import type { Source } from "../protocol.ts";
import { globals } from "../session.ts";
import { strict } from "../strict.ts";

const placeables = new WeakMap<object, Token>();
const controlled = new Set<Token>();

export class Token {
  readonly document: any;
  /** The token list is drawn from the documents, so a flag has nothing to do. */
  readonly renderFlags = { set(_flags: Source): void {} };

  constructor(document: any) {
    this.document = document;
  }

  get id(): string {
    return this.document.id;
  }

  get name(): string {
    return this.document.name;
  }

  get actor(): any {
    return this.document.actor;
  }

  get x(): number {
    return this.document.x;
  }

  get y(): number {
    return this.document.y;
  }

  get w(): number {
    return this.document.width * this.document.parent.grid.size;
  }

  get h(): number {
    return this.document.height * this.document.parent.grid.size;
  }

  get bounds() {
    const { x, y, w, h } = this;
    const contains = (left: number, top: number) => left >= x && left < x + w && top >= y && top < y + h;
    return strict("Token#bounds", { x, y, width: w, height: h, contains });
  }

  get isOwner(): boolean {
    return this.document.isOwner;
  }

  get isVisible(): boolean {
    return !this.document.hidden || globals.game.user.isGM;
  }

  get controlled(): boolean {
    return controlled.has(this);
  }

  get isTargeted(): boolean {
    return globals.game.user.targets.has(this);
  }

  control({ releaseOthers = true } = {}): boolean {
    if (releaseOthers) for (const other of controlled) if (other !== this) other.release();
    if (!this.isOwner || this.controlled) return this.controlled;
    controlled.add(this);
    return Hooks.callAll("controlToken", this, true);
  }

  release(): boolean {
    return !controlled.delete(this) || Hooks.callAll("controlToken", this, false);
  }

  /** As dnd5e 5.3.3 calls them from a card, in `module/documents/chat-message.mjs`. The hook is in the types. */
  _onHoverIn(_event: Event, _options: Source = {}): void {
    Hooks.callAll("hoverToken", this, true);
  }

  _onHoverOut(_event: Event): void {
    Hooks.callAll("hoverToken", this, false);
  }

  /** Types: client/canvas/placeables/token.d.mts. As crucible calls it, in `module/documents/token.mjs`. */
  initializeSources(): void {}

  async animate(_to: Source): Promise<void> {}

  /** Other clients are not told. */
  setTarget(targeted = true, { releaseOthers = true } = {}): void {
    const { user } = globals.game;
    if (releaseOthers)
      for (const other of user.targets) if (other !== this) other.setTarget(false, { releaseOthers: false });
    if (targeted === this.isTargeted) return;
    user.targets[targeted ? "add" : "delete"](this);
    Hooks.callAll("targetToken", user, this, targeted);
  }
}

export class TokenRuler {
  readonly token: Token;

  constructor(token: Token) {
    this.token = token;
  }

  _getSegmentStyle(_waypoint: Source): Source {
    return { width: 4, color: 0x808080, alpha: 1 };
  }

  _getGridHighlightStyle(_waypoint: Source, _offset: Source): Source {
    return { color: 0x808080, alpha: 0.5 };
  }
}

export function placeableOf(document: any): Token {
  if (!placeables.has(document)) placeables.set(document, strict("Token", new Token(document)));
  return placeables.get(document)!;
}

/** A token that has left the canvas is neither controlled nor targeted. */
export function dropAbsentTokens(): void {
  const isAbsent = (token: Token) => canvas.tokens.get(token.id) !== token;
  for (const token of controlled) if (isAbsent(token)) token.release();
  for (const token of globals.game.user.targets) if (isAbsent(token)) token.setTarget(false, { releaseOthers: false });
}

export const canvas = strict("canvas", {
  get ready(): boolean {
    return this.scene !== null;
  },
  get scene(): any {
    return globals.game.scenes?.viewed ?? null;
  },
  tokens: strict("canvas.tokens", {
    get placeables(): Token[] {
      return globals.canvas.scene?.tokens.map(placeableOf) ?? [];
    },
    get controlled(): Token[] {
      return [...controlled];
    },
    get(id: string): Token | undefined {
      return globals.canvas.scene?.tokens.get(id)?.object;
    },
  }),
});
