//! The labels and notices of an exported web page.

catalogue! {
    PAGE_CANNOT_START "page_cannot_start" ()
        "This game needs a recent browser, with JavaScript and WebAssembly turned on."
        "Tahle hra potřebuje novější prohlížeč se zapnutým JavaScriptem a WebAssembly."
    PAGE_NO_STORAGE "page_no_storage" ()
        "This browser does not let the game store anything. You can play, but closing or reloading the page ends the game."
        "Tenhle prohlížeč hře nedovoluje nic ukládat. Hrát můžeš, ale zavřením nebo obnovením stránky hra skončí."
    PAGE_DOWNLOAD_ADVICE "page_download_advice" ()
        "To keep it, download a save from the menu." "Chceš-li si ji nechat, stáhni si ji z nabídky."
    PAGE_SET_ASIDE "page_set_aside" (name)
        "The game from your last visit is kept as the save \"{name}\"."
        "Hra z tvé minulé návštěvy zůstala uložená jako \"{name}\"."
    PAGE_STORAGE_DENIED "page_storage_denied" ()
        "this browser keeps nothing for the page, so download a save from the menu instead"
        "tenhle prohlížeč stránce nic neuchová, a tak si hru raději stáhni z nabídky"
    PAGE_STORAGE_FULL "page_storage_full" ()
        "this browser has no room left and kept nothing, so download a save from the menu instead"
        "v prohlížeči došlo místo a nic se neuložilo, a tak si hru raději stáhni z nabídky"
    PAGE_OTHER_TAB "page_other_tab" ()
        "The game has gone on in another tab. This tab has caught up with it, and did not do what you just asked."
        "Hra mezitím pokračovala v jiné kartě. Tahle karta ji dohnala a tvůj poslední pokyn neprovedla."
    PAGE_REPLACED "page_replaced" () "Your earlier game is kept." "Tvoje dřívější hra zůstala uložená."
    PAGE_BRING_BACK "page_bring_back" () "Bring it back" "Vrátit se k ní"
    PAGE_REPLAYED "page_replayed" ()
        "The game has a new version, in which your moves were played again."
        "Hra má novou verzi a tvoje tahy se v ní přehrály znovu."

    PAGE_LANGUAGE "page_language" () "Language" "Jazyk"
    PAGE_MENU "page_menu" () "Menu" "Nabídka"
    PAGE_CLOSE "page_close" () "Close" "Zavřít"
    PAGE_NEW_GAME "page_new_game" () "New game" "Nová hra"
    PAGE_ABANDON "page_abandon" () "Give up this game?" "Vzdát rozehranou hru?"
    PAGE_OVERWRITE "page_overwrite" (steps)
        "Replace a save that has come further (steps: {steps})?" "Přepsat uloženou hru, která došla dál (kroků: {steps})?"
    PAGE_PLAY_ON "page_play_on" () "Play on" "Hrát dál"
    PAGE_EARLIER_GAME "page_earlier_game" () "Back to an earlier game" "Zpět k dřívější hře"
    PAGE_SAVE "page_save" () "Save in this browser" "Uložit v prohlížeči"
    PAGE_RESTORE "page_restore" () "Restore from this browser" "Načíst z prohlížeče"
    PAGE_DOWNLOAD "page_download" () "Download a save" "Stáhnout uloženou hru"
    PAGE_UPLOAD "page_upload" () "Load a save from a file" "Načíst hru ze souboru"
    PAGE_HELP "page_help" () "Help" "Nápověda"

    PAGE_STORY "page_story" () "Story" "Příběh"
    PAGE_BLOWS "page_blows" (blows) "Earlier blows: {blows}" "Předchozí rány: {blows}"
    PAGE_SEND "page_send" () "Enter" "Odeslat"
    PAGE_BEGIN "page_begin" () "Begin" "Začít"
    PAGE_KEYS "page_keys" ()
        "The up and down arrows bring back earlier commands, and Tab completes a word."
        "Šipky nahoru a dolů vracejí dřívější příkazy a Tab doplní slovo."
    PAGE_COMPLETIONS "page_completions" () "Completions" "Doplnění"

    PAGE_HERE "page_here" () "Here" "Tady"
    PAGE_EXITS "page_exits" () "Go" "Jdi"
    PAGE_THINGS "page_things" () "Things" "Věci"
    PAGE_ACTIONS "page_actions" () "Do" "Akce"
    PAGE_MORE "page_more" () "more…" "další…"
    PAGE_FEEL_THE_WAY "page_feel_the_way" () "feel your way…" "potmě…"
    PAGE_WEAPON "page_weapon" () "(weapon)" "(zbraň)"
    PAGE_BAG "page_bag" () "Bag" "Batoh"
    PAGE_MAP "page_map" () "Map" "Mapa"
    PAGE_HEALTH "page_health" () "Health" "Zdraví"
    PAGE_CAPACITY "page_capacity" () "Bag space" "Kapacita"
    PAGE_SCORE "page_score" () "Score" "Skóre"
    PAGE_STEPS "page_steps" () "Steps" "Kroky"

    PAGE_BOARD "page_board" () "Board" "Hrací plán"
    PAGE_THREE_WINS "page_three_wins" ()
        "You both mark X. Whoever completes three in a row wins."
        "Oba píšete X. Vyhrává, kdo doplní tři vedle sebe."
    PAGE_FREE_CELL "page_free_cell" (cell) "Cell {cell}, free" "Políčko {cell}, volné"
    PAGE_MARKED_CELL "page_marked_cell" (cell) "Cell {cell}, X" "Políčko {cell}, X"
    PAGE_CELLS "page_cells" (first, last) "cells {first} to {last}" "políčka {first} až {last}"
    PAGE_ROLL "page_roll" () "Roll" "Hodit"
    PAGE_ROLL_TO_THE_END "page_roll_to_the_end" () "Roll to the end" "Dohrát do konce"
    PAGE_START "page_start" () "Start" "Start"
    PAGE_HOME "page_home" () "Home" "Domeček"
    PAGE_LUDO_ENTRY "page_ludo_entry" (face)
        "The piece leaves the start on a {face}." "Figurka opustí start, až padne {face}."
    PAGE_LUDO_TURN "page_ludo_turn" (turn, dice, place)
        "Turn {turn}. Rolled: {dice}. Field: {place}." "Tah {turn}. Padlo: {dice}. Políčko: {place}."
}
