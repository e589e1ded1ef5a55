import { createConfig } from "./config.ts";
import { createConstants } from "./constants.ts";
import { DataModel, TypeDataModel } from "./data/data-model.ts";
import * as fields from "./data/fields.ts";
import { DataFieldOperator, ForcedDeletion, ForcedReplacement } from "./data/operators.ts";
import { Roll } from "./dice/roll.ts";
import * as terms from "./dice/terms.ts";
import { ActiveEffectTypeDataModel } from "./documents/active-effect.ts";
import { Document } from "./documents/document.ts";
import * as documents from "./documents/index.ts";
import { RegionBehaviorType } from "./documents/region.ts";
import { canvas, Token, TokenRuler } from "./game/canvas.ts";
import { CompendiumCollection } from "./game/collections.ts";
import { Hooks } from "./hooks.ts";
import type { Source } from "./protocol.ts";
import { globals, session } from "./session.ts";
import { strict } from "./strict.ts";
import { Collection } from "./utils/collection.ts";
import * as helpers from "./utils/helpers.ts";
import { fromUuid, fromUuidSync, parseUuid } from "./utils/uuid.ts";

function namespace(name: string, members: Source): Source {
  const entries = Object.entries(members).map(([key, member]) => [
    key,
    typeof member === "object" ? namespace(`${name}.${key}`, member) : member,
  ]);
  return strict(name, Object.fromEntries(entries));
}

/** Returns `foundry`. */
export function defineGlobals(game: Source): Source {
  const is14 = session.generation >= 14;
  const operators = { DataFieldOperator, ForcedDeletion, ForcedReplacement };
  const foundry = namespace("foundry", {
    abstract: { DataModel, TypeDataModel, Document },
    canvas: { placeables: { Token, tokens: { TokenRuler } } },
    data: { fields, regionBehaviors: { RegionBehaviorType }, ...(is14 && { operators, ActiveEffectTypeDataModel }) },
    dice: { Roll, terms },
    documents: { ...documents, collections: { CompendiumCollection } },
    utils: { ...helpers, fromUuid, fromUuidSync, parseUuid, Collection },
  });
  Object.assign(globals, documents, {
    foundry,
    game,
    canvas,
    Roll,
    Hooks: strict("Hooks", Hooks),
    CONFIG: createConfig(),
    CONST: createConstants(),
    fromUuid,
    fromUuidSync,
  });
  if (is14) {
    Object.assign(globals, { _del: new ForcedDeletion(), _replace: (value: unknown) => new ForcedReplacement(value) });
  } else {
    Reflect.deleteProperty(documents.ChatMessage, "applyMode");
    Reflect.deleteProperty(documents.TokenDocument.prototype, "isLazyDelta");
    Reflect.deleteProperty(documents.TokenDocument.prototype, "_prepareBars");
  }
  return foundry;
}
