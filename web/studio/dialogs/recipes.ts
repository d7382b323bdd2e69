// The cookbook. A recipe is a whole world, so it is added as a file with an exit that leads into it.

import { button, element } from "../../scripts/dom.js";
import type { Play } from "../panes/play.ts";
import type { Recipe } from "../payload.ts";
import { closeDialog, enginesSentence, labelled, offer, sentence, showDialog } from "../widgets.ts";
import { words } from "../words.ts";
import { stemOf, unusedPath, withTexts } from "../workshop.ts";
import type { Workshop } from "../workshop.ts";

export function showRecipes(recipes: Recipe[], workshop: Workshop, play: Play) {
  const [list, shown, objection] = [
    element("select", ""),
    element("div", "recipe"),
    element("p", "objection"),
  ];
  offer(
    list,
    recipes.map(({ file, title }) => [file, title]),
    recipes[0]?.file,
  );
  Object.assign(list, { size: 12, lang: "en" });
  objection.role = "alert";
  const show = () => {
    const recipe = recipes[list.selectedIndex];
    if (!recipe) return;
    const refuse = (error: Error) =>
      objection.replaceChildren(...sentence(words.cannotInsert(error.message)));
    const open = () =>
      workshop.keeper.create({ main: recipe.file, texts: { [recipe.file]: recipe.text } });
    const text = Object.assign(element("pre", "", [recipe.text]), { tabIndex: 0 });
    objection.replaceChildren();
    shown.replaceChildren(
      element("p", "", [enginesSentence(recipe.about)]),
      text,
      objection,
      element("div", "buttons", [
        ...(play.room
          ? [
              button("primary", [words.insertRecipe], () =>
                insert(recipe, workshop, play).catch(refuse),
              ),
            ]
          : []),
        button("", [words.openRecipe], () => open().then(closeDialog)),
      ]),
    );
  };
  list.addEventListener("change", show);
  show();
  showDialog(words.recipes, "wide recipes", [labelled(words.recipe, list), shown]);
}

async function insert({ file: name, text, title }: Recipe, workshop: Workshop, play: Play) {
  const { desk, keeper } = workshop;
  // Nobody could take an exit from the room in which the game ends.
  await play.resume();
  const from = play.room ?? "";
  const file = unusedPath(
    keeper.files,
    (number) => `recipes/${stemOf(name)}${number > 1 ? number : ""}.toml`,
  );
  const { texts, direction } = await desk.callFresh("add_recipe", { from, file, text });
  closeDialog();
  workshop.replace(
    withTexts(keeper.files, texts),
    words.recipeAdded(title, words.directions[direction] ?? direction),
  );
  workshop.reveal({ file, line: 1, column: 1 });
}
