//! What `odds` and `simulate` say about an adventure.

catalogue! {
    NO_FIGHTS "odds_no_fights" () "This world has no monsters, so there is nothing to fight." "V tomto světě nejsou příšery, takže není s kým bojovat."
    ODDS "odds" (health)
        "The chance to beat a monster that has just woken, from full health ({health}):"
        "Šance porazit právě probuzenou příšeru s plným zdravím ({health}):"
    BARE_HANDS "odds_bare_hands" () "bare hands" "holé ruce"
    COST "odds_cost" (health) "a win costs {health} health" "výhra stojí {health} zdraví"
    STANDOFF "odds_standoff" (chance) "standoff: {chance}" "nerozhodně: {chance}"
    ESTIMATED "odds_estimated" (fights) "estimated from {fights} fights" "odhad z {fights} soubojů"

    GAMES "bots_games" (bot, games) "Games played by the {bot} bot: {games}" "Počet her, které odehrál robot {bot}: {games}"
    WON "bots_won" () "Won" "Výhry"
    LOST "bots_lost" () "Lost" "Prohry"
    UNFINISHED "bots_unfinished" () "Unfinished" "Nedohráno"
    INTERVAL "bots_interval" (low, high) "(95% interval: {low} to {high})" "(95% interval: {low} až {high})"
    NEVER_WON "bots_never_won" ()
        "The bot cannot read hints, so this does not show that the game is unwinnable: ask `engine solve`."
        "Robot neumí číst nápovědy, takže z toho neplyne, že hru nelze vyhrát: to zjistí `engine solve`."
    STEPS "bots_steps" (steps) "Commands in a game, on average: {steps}" "Průměrný počet příkazů ve hře: {steps}"
    MEAN_SCORE "bots_mean_score" (score) "Mean score of all games: {score}" "Průměrné skóre všech her: {score}"
    SCORES "bots_scores" (lowest, low, median, high, highest)
        "Scores of the wins: from {lowest} to {highest}; the median is {median}, and half lie from {low} to {high}."
        "Skóre výher: od {lowest} do {highest}; medián je {median} a polovina leží mezi {low} a {high}."
    ONE_SCORE "bots_one_score" (score) "Score of every win: {score}" "Skóre každé výhry: {score}"
    LOSSES "bots_losses" () "What the games were lost to:" "Příčiny proher:"
    BY_MONSTER "bots_by_monster" (id) "monster {id}" "příšera {id}"
    BY_ROOM "bots_by_room" (id) "room {id}" "místnost {id}"
    BY_RULE "bots_by_rule" (id) "rule {id}" "pravidlo {id}"
    BY_EXIT "bots_by_exit" (id) "an exit of {id}" "východ z {id}"
    WHERE_LOST "bots_where_lost" () "Where they were lost:" "Místa proher:"
    WHERE_STOPPED "bots_where_stopped" (steps)
        "Where the bot ran out of ideas, or of its {steps} commands:"
        "Kde robotovi došly nápady nebo příkazy (limit {steps}):"
    MORE "bots_more" (count) "and {count} more" "a další ({count})"
    UNREACHED_ROOMS "bots_unreached_rooms" (ids) "Rooms never reached: {ids}" "Nenavštívené místnosti: {ids}"
    ALL_ROOMS "bots_all_rooms" () "Every room was reached." "Došlo na každou místnost."
    UNREACHED_RULES "bots_unreached_rules" (ids) "Rules that never ran: {ids}" "Nepoužitá pravidla: {ids}"
    ALL_RULES "bots_all_rules" () "Every rule ran." "Došlo na každé pravidlo."
    PLOT_SCORE "bots_plot_score" () "Score at the end of the game" "Skóre na konci hry"
    PLOT_STEPS "bots_plot_steps" () "Commands in the game" "Počet příkazů ve hře"
    PLOT_GAMES "bots_plot_games" () "Games" "Počet her"
    PLOT_ALL "bots_plot_all" () "All games" "Všechny hry"
    PLOT_MEAN "bots_plot_mean" () "Mean" "Průměr"
}
