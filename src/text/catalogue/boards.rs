//! The messages of ludo and tic-tac-toe.

catalogue! {
    SETTING_REFUSED "setting_refused" (key, value)
        "Error: `{key}` cannot have the value {value}."
        "Chyba: `{key}` nemůže mít hodnotu {value}."
    SETTING_WHOLE "setting_whole" (min, max)
        "Give a whole number from {min} to {max}."
        "Zadejte celé číslo od {min} do {max}."
    SETTING_PROBABILITY "setting_probability" ()
        "Give a number from 0 to 1, such as 0.5."
        "Zadejte číslo od 0 do 1, například 0.5."
    SETTING_ONE_OF "setting_one_of" (words) "Give one of these: {words}." "Zadejte jednu z možností: {words}."
    SETTING_LIST "setting_list" ()
        "Give a list of cells, such as [4, 6]."
        "Zadejte seznam políček, například [4, 6]."
    SETTING_THREE_IN_A_ROW "setting_three_in_a_row" ()
        "That would make three in a row before the game starts."
        "Tři X by tak byla vedle sebe ještě před začátkem hry."

    LUDO_TURNS "ludo_turns" (turns) "Number of turns: {turns}" "Počet tahů: {turns}"
    LUDO_AVERAGE "ludo_average" (average)
        "Average number of turns: {average}"
        "Průměrný počet tahů: {average}"
    LUDO_ESTIMATE "ludo_estimate" (mean, low, high, exact)
        "{mean} (95% interval {low} to {high}, exact {exact})"
        "{mean} (95% interval {low} až {high}, přesně {exact})"
    LUDO_ESTIMATE_OF_ONE_GAME "ludo_estimate_of_one_game" (mean, exact)
        "{mean} (one game, exact {exact})"
        "{mean} (jedna hra, přesně {exact})"
    LUDO_EXACT "ludo_exact" (exact)
        "Exact mean number of turns: {exact}"
        "Přesný průměrný počet tahů: {exact}"

    LUDO_PLOT_MEANS "ludo_plot_means" (sides, movement)
        "Mean turns by length ({sides}-sided die, {movement})"
        "Průměrný počet tahů podle délky (kostka 1 až {sides}, {movement})"
    LUDO_PLOT_SPREAD "ludo_plot_spread" (length, sides, movement)
        "Turns in a game (length {length}, {sides}-sided die, {movement})"
        "Počet tahů ve hře (délka {length}, kostka 1 až {sides}, {movement})"
    LUDO_PLOT_LENGTH "ludo_plot_length" () "length of the board" "délka plánu"
    LUDO_PLOT_TURNS "ludo_plot_turns" () "turns" "počet tahů"
    LUDO_PLOT_GAMES "ludo_plot_games" () "games" "počet her"
    LUDO_PLOT_EXACT "ludo_plot_exact" () "exact mean" "přesný průměr"
    LUDO_PLOT_MEAN_TURNS "ludo_plot_mean_turns" () "mean number of turns" "průměrný počet tahů"
    LUDO_PLOT_EXACT_MEAN "ludo_plot_exact_mean" (mean) "exact mean: {mean}" "přesný průměr: {mean}"
    LUDO_PLOT_SIMULATED_MEAN "ludo_plot_simulated_mean" (mean)
        "their mean: {mean}"
        "jejich průměr: {mean}"
    LUDO_PLOT_WITH_INTERVAL "ludo_plot_with_interval" (games)
        "simulated, with 95% interval (games: {games})"
        "simulace s 95% intervalem (her: {games})"
    LUDO_PLOT_SIMULATED_GAMES "ludo_plot_simulated_games" (games)
        "simulated games: {games}"
        "simulované hry: {games}"

    TICTACTOE_WELCOME "tictactoe_welcome" ()
        "Whoever completes three X in a row wins. Type a cell's number, or \"help\"."
        "Vyhrává, kdo doplní tři X vedle sebe. Napište číslo políčka, nebo „nápověda“."
    TICTACTOE_CELLS "tictactoe_cells" (cells)
        "Cells on the board: {cells}"
        "Celkový počet políček hracího plánu: {cells}"
    TICTACTOE_MOVES "tictactoe_moves" (moves)
        "Moves made: {moves}"
        "Počet provedených tahů: {moves}"
    TICTACTOE_BOARD "tictactoe_board" () "board:" "stav:"
    TICTACTOE_PART_SHOWN "tictactoe_part_shown" (first, last)
        "These are cells {first} to {last}. \"show NUMBER\" looks elsewhere."
        "Toto jsou políčka {first} až {last}. Jinam se podíváte příkazem „ukaž ČÍSLO“."
    TICTACTOE_USER_NEXT "tictactoe_user_next" () "To move: you" "Na tahu: uživatel"
    TICTACTOE_COMPUTER_NEXT "tictactoe_computer_next" () "To move: the computer" "Na tahu: počítač"
    TICTACTOE_PROMPT "tictactoe_prompt" () "Choose a cell:" "Zvolte políčko:"
    TICTACTOE_COMPUTER_MARKS "tictactoe_computer_marks" (cell)
        "The computer marks cell {cell}."
        "Počítač volí políčko {cell}."
    TICTACTOE_THINKING "tictactoe_thinking" () "Thinking" "Přemýšlím"
    TICTACTOE_USER_WON "tictactoe_user_won" () "You won." "Vyhrál uživatel."
    TICTACTOE_COMPUTER_WON "tictactoe_computer_won" () "The computer won." "Vyhrál počítač."

    TICTACTOE_TAKEN "tictactoe_taken" (cell)
        "Cell {cell} is taken. Choose a free one."
        "Políčko {cell} je obsazené. Zvolte volné."
    TICTACTOE_OUT_OF_RANGE "tictactoe_out_of_range" (cells)
        "That is out of range. The cells go from 1 to {cells}."
        "To je mimo rozsah. Políčka jsou od 1 do {cells}."
    TICTACTOE_NOT_A_NUMBER "tictactoe_not_a_number" (cells)
        "That is not a number of a cell. Type one from 1 to {cells}, or \"help\"."
        "To není číslo políčka. Napište jedno od 1 do {cells}, nebo „nápověda“."

    TICTACTOE_HINT_WORDS "tictactoe_hint_words" () "hint" "rada, poraď"
    TICTACTOE_UNDO_WORDS "tictactoe_undo_words" () "undo, u" "zpět"
    TICTACTOE_SHOW_WORDS "tictactoe_show_words" () "show" "ukaž"
    TICTACTOE_HELP_WORDS "tictactoe_help_words" () "help, h, ?" "nápověda, pomoc"
    TICTACTOE_QUIT_WORDS "tictactoe_quit_words" () "quit, q, exit" "konec"
    TICTACTOE_HELP "tictactoe_help" (cells)
        "You and the computer both mark X. Whoever completes three in a row wins.\n\
         - a number from 1 to {cells}: mark that cell\n\
         - hint: suggest a cell\n\
         - undo: take back your last move\n\
         - show, or show NUMBER: draw the board, or its part around that cell\n\
         - help: list the commands\n\
         - quit: end the game"
        "Vy i počítač píšete X. Vyhrává, kdo doplní tři vedle sebe.\n\
         - číslo od 1 do {cells}: označí políčko\n\
         - rada: doporučí políčko\n\
         - zpět: vrátí váš poslední tah\n\
         - ukaž, nebo ukaž ČÍSLO: vykreslí plán, nebo jeho část kolem políčka\n\
         - nápověda: vypíše příkazy\n\
         - konec: ukončí hru"
    TICTACTOE_HINT_WINS "tictactoe_hint_wins" (cell)
        "Hint: cell {cell} leads to a win."
        "Rada: k výhře vede políčko {cell}."
    TICTACTOE_HINT_RESISTS "tictactoe_hint_resists" (cell)
        "Hint: no move wins against perfect play. Cell {cell} leaves room for a mistake."
        "Rada: proti bezchybné hře nevyhrává žádný tah. Políčko {cell} dává prostor k chybě."
    TICTACTOE_HINT_HOPELESS "tictactoe_hint_hopeless" ()
        "Hint: every move lets the computer complete three. You can still \"undo\"."
        "Rada: po každém tahu doplní počítač trojici. Pořád můžete napsat „zpět“."
    TICTACTOE_UNDONE "tictactoe_undone" ()
        "Your move and the computer's answer are taken back."
        "Váš tah i odpověď počítače jsou vráceny."
    TICTACTOE_NOTHING_TO_UNDO "tictactoe_nothing_to_undo" ()
        "You have no move to take back."
        "Nemáte žádný tah, který by šel vrátit."

    TICTACTOE_STARTER_WINS "tictactoe_starter_wins" ()
        "With perfect play, the player who starts wins."
        "Při bezchybné hře začínající hráč vyhraje."
    TICTACTOE_STARTER_LOSES "tictactoe_starter_loses" ()
        "With perfect play, the player who starts loses, whichever cell they choose."
        "Při bezchybné hře začínající hráč prohraje, ať zvolí kterékoli políčko."
    TICTACTOE_WINNING_CELLS "tictactoe_winning_cells" (cells)
        "Winning cells: {cells}"
        "Vyhrávající políčka: {cells}"
    TICTACTOE_RUN "tictactoe_run" (first, last, length, value)
        "- cells {first} to {last}: length {length}, value {value}"
        "- políčka {first} až {last}: délka {length}, hodnota {value}"
    TICTACTOE_RUNS "tictactoe_runs" () "Runs of safe cells:" "Úseky bezpečných políček:"
    TICTACTOE_MATCHES "tictactoe_matches" (games)
        "How often the player who starts wins (games for each pair: {games})"
        "Jak často vyhraje začínající hráč (her na dvojici: {games})"
    TICTACTOE_PAIR "tictactoe_pair" (starter, opponent)
        "{starter} against {opponent}"
        "{starter} proti {opponent}"
    TICTACTOE_WIN_RATE "tictactoe_win_rate" (rate, low, high)
        "{rate}% (95% interval {low} to {high})"
        "{rate} % (95% interval {low} až {high})"
    TICTACTOE_PLOT_OPPONENT "tictactoe_plot_opponent" () "opponent" "soupeř"
    TICTACTOE_PLOT_STARTER "tictactoe_plot_starter" (player) "{player} starts" "začíná {player}"
    TICTACTOE_PLOT_WINS "tictactoe_plot_wins" ()
        "% of games won, with 95% interval"
        "% vyhraných her s 95% intervalem"
}
