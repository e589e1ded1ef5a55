import { ABILITY_CLICKS } from "../../apps/abilities/editor-clicks.ts";
import { AbilityEditor, type AbilityList } from "../../apps/abilities/editor.ts";
import { EDITOR_PARTIALS } from "../../apps/abilities/partials.ts";
import { actions } from "../../apps/base/clicks.ts";
import { part } from "../../apps/base/templates.ts";
import { RealmspireWindow, type RenderOptions } from "../../apps/base/window.ts";
import { term } from "../../i18n.ts";
import { needsNoItem } from "../../rules/house-rules/check.ts";
import { rulesetOf } from "../../settings.ts";
import { rewriteNow, shippedGame, withChanges } from "./edit.ts";
import { titleOf } from "./labels.ts";

export async function openConditionAbilities(gameId: string, path: string): Promise<void> {
  const open = [...foundry.applications.instances.values()].find(
    (app) => app instanceof ConditionAbilities && app.gameId === gameId && app.path === path,
  );
  await (open ?? new ConditionAbilities(gameId, path)).render({ force: true });
}

/** The editor of an item's abilities, for those of one condition. */
class ConditionAbilities extends RealmspireWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-item"],
    position: { width: 520, height: 520 },
    window: { resizable: true },
    actions: actions<ConditionAbilities>(ABILITY_CLICKS),
  };

  static override PARTS = { abilities: part("item/abilities", ...EDITOR_PARTIALS) };

  readonly #editor = new AbilityEditor(
    () => this.#list(),
    () => this.render(),
  );

  constructor(
    readonly gameId: string,
    readonly path: string,
  ) {
    super({ window: { title: titleOf(shippedGame(gameId), path) } });
  }

  editorAt(): AbilityEditor {
    return this.#editor;
  }

  protected override async _prepareContext(options: RenderOptions): Promise<object> {
    return { ...(await super._prepareContext(options)), ...this.#editor.view() };
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    this.#editor.listen(this.element);
  }

  #list(): AbilityList {
    const { gameId, path } = this;
    const ruleset = rulesetOf(gameId) ?? shippedGame(gameId);
    const [, key = ""] = path.split("/");
    return {
      name: term(ruleset, `condition.${key}`),
      type: "condition",
      condition: key,
      allows: needsNoItem,
      ruleset,
      stored: ruleset.conditions[key]?.abilities ?? [],
      editable: key in ruleset.conditions,
      save: (abilities) => rewriteNow({ [gameId]: (rules) => withChanges(rules, { [path]: abilities }) }),
    };
  }
}
