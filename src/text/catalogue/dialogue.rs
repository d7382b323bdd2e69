//! What the engine says about the commands themselves: questions, misunderstandings and help.

catalogue! {
    EMPTY_LINE "empty_line" () "Type a command, or \"help\" to see them all." "Napiš příkaz. Všechny vypíše \"nápověda\"."
    LINE_TOO_LONG "line_too_long" (limit)
        "That line is longer than the limit of {limit} bytes." "Tenhle řádek je delší než limit {limit} bajtů."
    REPLY_CUT "reply_cut" (limit)
        "The rest of this reply is left out, since it is longer than the limit of {limit} MiB."
        "Zbytek odpovědi je vynechán, protože je delší než limit {limit} MiB."
    UNKNOWN_COMMAND "unknown_command" (word)
        "I do not know the command \"{word}\". Type \"help\" to see them all."
        "Příkaz \"{word}\" neznám. Všechny vypíše \"nápověda\"."
    TOO_MANY_WORDS "too_many_words" (words)
        "I understood you only as far as \"{words}\"." "Rozumím ti jen po \"{words}\"."
    ODD_WORD "odd_word" (word)
        "I do not understand \"{word}\" in that command." "Slovu \"{word}\" v tomhle příkazu nerozumím."
    ONLY_IN "only_in" (thing) "You can put things in {the thing}, but not on top." "{Thing}: věci se dají dát jen dovnitř."
    ONLY_ON "only_on" (thing) "You can put things on {the thing}, but not inside." "{Thing}: věci se dají jen položit navrch."
    UNKNOWN_WAY "unknown_way" (words)
        "\"{words}\" is neither an exit here nor a place that you have been."
        "\"{words}\" není zdejší východ ani místo, které znáš."
    UNSEEN "unseen" (words) "You see no \"{words}\" here." "Nic jako \"{words}\" tu nevidíš."
    UNSEEN_IN_DARK "unseen_in_dark" () "In the dark you can find only what you carry." "Potmě nahmatáš jen to, co neseš."
    DID_YOU_MEAN "did_you_mean" (word) "Did you mean \"{word}\"?" "Nemá to být \"{word}\"?"
    NO_PRONOUN "no_pronoun" (word) "I am not sure what \"{word}\" refers to." "Nevím, co myslíš slovem \"{word}\"."
    NOTHING_FOR_ALL "nothing_for_all" () "There is nothing to do that with." "Není tu nic, s čím by to šlo udělat."
    ONLY_WEAPONS "only_weapons" ()
        "There is nothing more to take but weapons. To swap yours for one, name it."
        "Zbývají tu jen zbraně. Chceš-li některou místo své, řekni kterou."
    WHICH "which" () "Which do you mean?" "Co z toho myslíš?"
    WHAT "what" (command) "{Command} what?" "{Command} co?"
    WHERE "where" (command) "{Command} where?" "{Command} kam?"
    WHOM "whom" (command) "{Command} to whom?" "{Command} komu?"
    ABOUT_WHAT "about_what" (command) "{Command} about what?" "{Command} na co?"
    ANY_TOPIC "any_topic" () "anything" "cokoli"

    ALREADY_HERE "already_here" () "You are there now." "Právě tam jsi."
    NO_KNOWN_WAY "no_known_way" () "You know no way there from here." "Odsud tam cestu neznáš."
    WALKING "walking" (way) "({way})" "({way})"
    NOTHING_TO_REPEAT "nothing_to_repeat" () "There is no command to repeat." "Není co zopakovat."
    NOTHING_TO_UNDO "nothing_to_undo" () "There is nothing to undo." "Není co vrátit."
    UNDONE "undone" (command) "Undone: {command}" "Vráceno: {command}"
    BAD_SEED "bad_seed" (word)
        "\"{word}\" is not a seed. Give a whole number, or none to start the same game again."
        "\"{word}\" není semínko hry. Zadej celé číslo, nebo nic, chceš-li tutéž hru od začátku."
    GAME_OVER "game_over" ()
        "The game is over. You can undo, restore, restart or quit."
        "Hra skončila. Můžeš napsat zpět, načti, restart nebo konec."
    UNAVAILABLE "unavailable" () "That cannot be done here." "To tady nejde."

    HELP "help" () "Commands:" "Příkazy:"
    HELP_INFO "help_info" () "info: see how you are, and what you carry" "info: ukáže, jak na tom jsi a co neseš"
    HELP_INVENTORY "help_inventory" () "inventory (i): see what you carry" "inventář (i): ukáže, co neseš"
    HELP_SCORE "help_score" () "score: see your score and your steps" "skóre: ukáže skóre a počet kroků"
    HELP_MAP "help_map" () "map: draw the rooms that you have visited" "mapa: nakreslí navštívené místnosti"
    HELP_AGAIN "help_again" () "again (g): repeat the last command" "znovu: zopakuje poslední příkaz"
    HELP_UNDO "help_undo" () "undo: take back the last command" "zpět: vrátí poslední příkaz"
    HELP_SAVE "help_save" () "save [NAME]: save the game" "ulož [NÁZEV]: uloží hru"
    HELP_RESTORE "help_restore" () "restore [NAME]: go on from a save" "načti [NÁZEV]: pokračuje z uložené hry"
    HELP_SAVES "help_saves" () "saves: list the saves" "uložené: vypíše uložené hry"
    HELP_RESTART "help_restart" ()
        "restart [SEED]: start again; another seed gives another layout"
        "restart [SEMÍNKO]: začne od začátku; jiné semínko věci jinak rozmístí"
    HELP_HELP "help_help" () "help: show this list" "nápověda: vypíše tento seznam"
    HELP_QUIT "help_quit" () "quit: end the game" "konec: ukončí hru"
    HELP_TIPS "help_tips" ()
        "One word of a name is enough. You can also say: take all, drop all but the key, open it, north then look."
        "Ze jména stačí jedno slovo. Můžeš také napsat: vezmi vše, polož vše kromě klíče, otevři to, sever a pak info."
}
