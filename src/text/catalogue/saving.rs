//! What the engine says about saves and scores, and at a terminal's pauses.

catalogue! {
    SAVED "saved" (name) "Saved as \"{name}\"." "Uloženo jako \"{name}\"."
    NOT_SAVED "not_saved" (reason)
        "The game could not be saved: {reason}. Your earlier saves are unharmed."
        "Hru se nepodařilo uložit: {reason}. Dřívější uložené hry zůstaly v pořádku."
    NOT_AUTOSAVED "not_autosaved" (reason)
        "The game cannot be saved as you play: {reason}. You can play on."
        "Hru nejde průběžně ukládat: {reason}. Hrát můžeš dál."
    OVER_NOT_SAVED "over_not_saved" () "A game that is over cannot be saved." "Skončenou hru uložit nejde."
    SAVE_NAME_TOO_LONG "save_name_too_long" ()
        "That name is too long for a save. Choose a shorter one." "Takový název je moc dlouhý. Zvol kratší."
    RESTORED "restored" (name) "Restored \"{name}\"." "Načteno: \"{name}\"."
    RESUMED "resumed" () "You go on where you left off." "Pokračuješ v rozehrané hře."
    NO_SUCH_SAVE "no_such_save" (name) "There is no save called \"{name}\"." "Žádná hra není uložená jako \"{name}\"."
    NOT_RESTORED "not_restored" (reason) "That save cannot be opened: {reason}." "Tuhle uloženou hru nejde načíst: {reason}."
    NOT_A_SAVE "not_a_save" () "it is not a saved game" "není to uložená hra"
    CUT_SHORT "save_cut_short" () "it is cut short" "chybí jí konec"
    NEWER_FORMAT "save_newer_format" (format)
        "it has the newer format {format}, so upgrade the engine" "má novější formát {format}, aktualizuj engine"
    OTHER_WORLD "save_other_world" (world) "it belongs to another world, \"{world}\"" "patří k jinému světu, \"{world}\""
    MALFORMED "save_malformed" (line, reason) "it is damaged at line {line} ({reason})" "je poškozená na řádku {line} ({reason})"
    IMPOSSIBLE "save_impossible" (key) "it is damaged, for \"{key}\" makes no sense" "je poškozená, \"{key}\" nedává smysl"
    GONE "save_gone" (ids)
        "The world has changed since you saved, and no longer has: {ids}." "Svět se od uložení změnil a už v něm není: {ids}."
    PUT_BACK "save_put_back" (ids)
        "These can no longer be carried, and are back in their places: {ids}."
        "Tyto věci už nejdou nosit a jsou zpátky na svém místě: {ids}."
    AT_FEET "save_at_feet" (ids) "These now lie at your feet: {ids}." "Tyto věci ti teď leží u nohou: {ids}."
    OUT_OF_REACH "save_out_of_reach" (ids)
        "These are no longer within your reach: {ids}." "K těmto věcem se už nedostaneš jako dřív: {ids}."
    BACK_AT_START "save_back_at_start" () "You are back at the start." "Jsi znovu na začátku."
    SAVES "saves" () "Saved games:" "Uložené hry:"
    NO_SAVES "no_saves" () "There are no saved games." "Žádná hra není uložená."
    SAVES_UNREADABLE "saves_unreadable" (reason) "The saves cannot be listed: {reason}." "Uložené hry nejde vypsat: {reason}."
    SAVE_ENTRY "save_entry" (name, steps) "{name} (steps: {steps})" "{name} (kroků: {steps})"
    BAD_SAVE_ENTRY "bad_save_entry" (name, reason) "{name} (cannot be opened: {reason})" "{name} (nejde načíst: {reason})"
    RESUME_HINT "resume_hint" (command) "To go on later: {command}" "Pokračovat můžeš příkazem: {command}"

    SKIP "skip" () "skip" "přeskoč"
    SKIP_OFFER "skip_offer" (word) "(Type \"{word}\" to let the fight run to its end.)" "(Napiš \"{word}\" a souboj doběhne do konce.)"

    BEST_HEROES "best_heroes" () "The best heroes:" "Nejlepší hrdinové:"
    NO_HEROES "no_heroes" () "Nobody has won yet." "Zatím nikdo nevyhrál."
    COLUMN_NAME "column_name" () "name" "jméno"
    COLUMN_SCORE "column_score" () "score" "skóre"
    COLUMN_STEPS "column_steps" () "steps" "kroky"
    COLUMN_SEED "column_seed" () "seed" "semínko"
    COLUMN_DATE "column_date" () "date" "datum"
    NAMELESS "nameless" () "(no name)" "(beze jména)"
    UNRANKED "unranked" () "A game with --set is not ranked." "Hra s --set se do pořadí nepočítá."
}
