//! What each verb says when it is done or refused, and its line in `help`.
//!
//! A Czech name is known only in the nominative, so Czech messages keep it there.

catalogue! {
    INCOMPLETE "incomplete" () "That needs something to act on." "K tomu je potřeba říct, s čím."
    NOTHING_HAPPENS "nothing_happens" () "Nothing happens." "Nic se nestalo."
    HELP_OWN_VERBS "help_own_verbs" (verbs) "Also in this game: {verbs}." "V této hře také: {verbs}."

    HELP_GO "help_go" ()
        "go DIRECTION: leave by that exit; the direction alone will do, and go to ROOM walks back to a room you know"
        "jdi SMĚR: odejdeš daným směrem; stačí i samotný směr a jdi do MÍSTNOSTI tě dovede na známé místo"
    NO_EXIT "no_exit" () "You cannot go that way." "Tímto směrem se odejít nedá."
    EXIT_BLOCKED "exit_blocked" () "That way is barred for now." "Tudy teď neprojdeš."

    HELP_TAKE "help_take" () "take THING: pick it up" "vezmi VĚC: vezmeš si ji"
    TAKE_ITEM "take_item" (thing) "You take {the thing}." "Bereš předmět {thing}."
    TAKE_WEAPON "take_weapon" (thing) "You arm yourself with {the thing}." "Bereš zbraň {thing}."
    ALREADY_CARRIED "already_carried" (thing) "You already have {the thing}." "To už máš."
    NOT_PORTABLE "not_portable" (thing) "You cannot take {the thing}." "To vzít nejde."
    NOT_THERE "not_there" (thing) "That is not where you will find {the thing}." "Tam to není."
    TOO_HEAVY "too_heavy" (thing)
        "Your bag cannot bear {the thing}: too heavy." "Předmět {thing} je příliš těžký, do batohu se nevejde."

    HELP_DROP "help_drop" () "drop ITEM: leave an item here" "polož PŘEDMĚT: necháš předmět v místnosti"
    DROP "drop" (thing) "You drop {the thing}." "Pokládáš předmět {thing}."
    NOT_CARRIED "not_carried" (thing) "You are not carrying {the thing}." "Předmět {thing} u sebe nemáš."
    WEAPON_STAYS "weapon_stays" (thing)
        "You can only part with your weapon by taking another." "Zbraň odložit nejde, můžeš ji jen vyměnit za jinou."
    PART_OF_PLAYER "part_of_player" (thing) "You cannot part with {the thing}." "Toho se zbavit nemůžeš."

    HELP_PUT "help_put" ()
        "put ITEM in THING, put ITEM on THING: stow it; take ITEM from THING gets it back"
        "vlož PŘEDMĚT do VĚCI, polož PŘEDMĚT na VĚC: uložíš ho tam"
    PUT_IN "put_in" (thing, other) "You put {the thing} in {the other}." "Vkládáš předmět {thing} dovnitř ({other})."
    PUT_ON "put_on" (thing, other) "You put {the thing} on {the other}." "Odkládáš předmět {thing} ({other})."
    HOLDS_NOTHING "holds_nothing" (thing) "You cannot put things in or on {the thing}." "Tam se nic dát nedá."
    INSIDE_ITSELF "inside_itself" (thing) "Nothing can go inside itself." "Nic nejde vložit samo do sebe."
    NESTED_TOO_DEEP "nested_too_deep" (thing)
        "Things cannot lie more than 64 deep in one another." "Věci do sebe nejde vnořit hlouběji než 64krát."
    IS_CLOSED "is_closed" (thing) "You would have to open {the thing} first." "{Thing}: zavřeno."
    ALREADY_THERE "already_there" (thing) "That is where you left {the thing}." "To už tam je."

    HELP_LOOK "help_look" () "look (l): see the room again" "rozhlédni se (r): znovu si prohlédneš místnost"
    HELP_EXAMINE "help_examine" ()
        "examine THING (x), read THING: take a closer look" "prozkoumej VĚC (p), přečti VĚC: podíváš se zblízka"

    HELP_OPEN "help_open" () "open THING: open a door or a container" "otevři VĚC: otevřeš dveře nebo schránku"
    OPEN "open" (thing) "You open {the thing}." "Otevíráš: {thing}."
    CANNOT_OPEN "cannot_open" (thing) "You cannot open {the thing}." "To otevřít nejde."
    ALREADY_OPEN "already_open" (thing) "{The thing} is open already." "To už je otevřené."
    IS_LOCKED "is_locked" (thing) "{The thing} is locked." "{Thing}: zamčeno."
    HELP_CLOSE "help_close" () "close THING: close it again" "zavři VĚC: zase ji zavřeš"
    CLOSE "close" (thing) "You close {the thing}." "Zavíráš: {thing}."
    CANNOT_CLOSE "cannot_close" (thing) "You cannot close {the thing}." "To zavřít nejde."
    ALREADY_CLOSED "already_closed" (thing) "{The thing} is closed already." "To už je zavřené."
    HELP_UNLOCK "help_unlock" ()
        "unlock THING: unlock it, if you carry its key" "odemkni VĚC: odemkneš ji, pokud máš klíč"
    UNLOCK "unlock" (thing, key) "You unlock {the thing} with {the key}." "Odemykáš: {thing} ({key})."
    NOT_LOCKED "not_locked" (thing) "{The thing} is not locked." "To není zamčené."
    NO_KEY "no_key" (thing) "You have no key for {the thing}." "Nemáš k tomu klíč."
    WRONG_KEY "wrong_key" (thing) "{The thing} does not fit." "{Thing} do zámku nepasuje."
    HELP_LOCK "help_lock" () "lock THING: lock it with its key" "zamkni VĚC: zamkneš ji jejím klíčem"
    LOCK "lock" (thing, key) "You lock {the thing} with {the key}." "Zamykáš: {thing} ({key})."
    CANNOT_LOCK "cannot_lock" (thing) "You cannot lock {the thing}." "To zamknout nejde."
    ALREADY_LOCKED "already_locked" (thing) "{The thing} is locked already." "To už je zamčené."

    HELP_REST "help_rest" () "rest: get health back, where it is safe" "odpočinek: doplníš si zdraví, je-li tu bezpečno"
    REST "rest" () "You rest for a while." "Chvíli odpočíváš."
    REST_NEAR_MONSTER "rest_near_monster" ()
        "You cannot rest with a monster in the room." "V místnosti s příšerou odpočívat nemůžeš."
    NO_REST_LEFT "no_rest_left" () "There is no more time to rest." "Na další odpočinek už není čas."
    HELP_WAIT "help_wait" () "wait (z): let a turn pass" "čekej: necháš uplynout tah"
    WAIT "wait" () "Time passes." "Čas plyne."

    HELP_WEAR "help_wear" () "wear ITEM: put it on" "obleč PŘEDMĚT: vezmeš si ho na sebe"
    WEAR "wear" (thing) "You put on {the thing}." "Bereš si na sebe předmět {thing}."
    CANNOT_WEAR "cannot_wear" (thing) "You cannot wear {the thing}." "To se obléct nedá."
    ALREADY_WORN "already_worn" (thing) "You are already wearing {the thing}." "To už na sobě máš."
    HELP_UNWEAR "help_unwear" () "take off ITEM: stop wearing it" "svleč PŘEDMĚT: sundáš ho ze sebe"
    UNWEAR "unwear" (thing) "You take off {the thing}." "Sundáváš si předmět {thing}."
    NOT_WORN "not_worn" (thing) "You are not wearing {the thing}." "To na sobě nemáš."

    HELP_USE "help_use" () "use THING: use it, perhaps on something else" "použij VĚC: použiješ ji, třeba i na něco jiného"
    USE_UP "use_up" (thing) "You use up {the thing}." "Spotřebováváš předmět {thing}."
    CANNOT_USE "cannot_use" (thing)
        "You see no way to use {the thing} like that. Try saying just what to do."
        "Takhle to použít nejde. Zkus říct přesně, co s tím chceš udělat."

    HELP_ATTACK "help_attack" ()
        "attack MONSTER: wake it, and strike first" "zaútoč na PŘÍŠERU: probudíš ji a udeříš jako první"
    CANNOT_ATTACK "cannot_attack" (thing) "Attacking {the thing} would not help." "Násilí tady nepomůže."

    HELP_GIVE "help_give" () "give ITEM to SOMEONE: offer a gift" "dej PŘEDMĚT NĚKOMU: nabídneš dar"
    GIVE "give" (thing, other) "You give {the thing} to {the other}." "{Other} od tebe dostává předmět {thing}."
    NOT_ALIVE "not_alive" (thing) "{The thing} cannot accept a gift." "Dar můžeš dát jen někomu živému."
    GIFT_REFUSED "gift_refused" (thing) "{The thing} does not want it." "{Thing} o to nestojí."
    HELP_TALK "help_talk" ()
        "talk to SOMEONE: learn what they will speak of" "promluv s NĚKÝM: zjistíš, o čem se dá mluvit"
    NO_ANSWER "no_answer" (thing) "You get no answer from {the thing}." "Žádná odpověď nepřichází."
    HELP_ASK "help_ask" () "ask SOMEONE about TOPIC: put a question" "zeptej se NĚKOHO na TÉMA: položíš otázku"
    NOTHING_TO_SAY "nothing_to_say" (thing) "{The thing} has nothing to say about that." "{Thing} k tomu nemá co říct."
}
