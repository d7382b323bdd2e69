//! What the engine's small words and turns of phrase are for. A world adds none of these.

/// A part that a word or a phrase can play. One word may play several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    In,
    On,
    From,
    With,
    To,
    About,
    For,
    Through,
    Under,
    Of,
    Both,
    Every,
    /// Joins things, but never commands.
    AsWellAs,
    Things,
    One,
    Mine,
    Myself,
    /// A pronoun that only a person answers to.
    Person,
    /// A pronoun that is a person only as the receiver of a gift.
    Receiver,
    /// Its full stop ends no command.
    Title,
    /// Can be left out with no loss, as in "put it back in the box".
    Idle,
    /// Can be left out after a noun, as in "hang the cloak up on the hook".
    AfterNoun,
    /// Its last word looks idle, and is not.
    PhrasalVerb,
    /// Adds nothing to the command after it, as in "have a look".
    LightVerb,
    Leave,
    Here,
    Floor,
    Bag,
    GoBack,
    WhereAmI,
    GoToSleep,
    HowAmI,
    ShowMap,
    EndGame,
}

/// In English, then Czech, with a comma between each two.
pub(super) const ROLES: [(Role, [&str; 2]); 34] = [
    (Role::In, ["in,into,inside", "do,v,ve"]),
    (Role::On, ["on,onto,upon", "na"]),
    (Role::From, ["from,off,out", "z,ze,od"]),
    (Role::With, ["with,using", "s,se,pomocí"]),
    (Role::To, ["to,at", "k,ke,ku,pro"]),
    (Role::About, ["about,on", "o"]),
    (Role::For, ["for", ""]),
    (Role::Through, ["through", "skrz,po"]),
    (
        Role::Under,
        ["under,beneath,behind,beside", "pod,za,nad,před,vedle"],
    ),
    (Role::Of, ["of", ""]),
    (Role::Both, ["both", "oba,obě,obojí,oboje"]),
    (Role::Every, ["every,each", "každý,každou,každé"]),
    (Role::AsWellAs, ["plus", "i"]),
    (Role::Things, ["things,items,stuff", "věci,předměty"]),
    (Role::One, ["one", ""]),
    (
        Role::Mine,
        ["my", "svůj,svou,své,svého,svém,můj,moje,mou,mého"],
    ),
    (Role::Myself, ["me,myself,self", "se,sebe"]),
    (Role::Person, ["him,her", "mu,jemu,němu"]),
    (Role::Receiver, ["", "jí,ní,něj,něho"]),
    (
        Role::Title,
        ["dr,mr,mrs,ms,st,mt,prof,capt", "sv,ing,mgr,mudr"],
    ),
    (
        Role::Idle,
        [
            "back,up,away,here,now,quickly,again,too,also",
            "zpět,zpátky,tady,zde,sem,teď,směrem,znovu,znova,zase,ještě,taky",
        ],
    ),
    (Role::AfterNoun, ["up,down", ""]),
    (Role::PhrasalVerb, ["get up,get away,look up", ""]),
    (Role::LightVerb, ["take,have,show", "ukaž"]),
    (Role::Leave, ["leave,exit,get", "vyjdi,odejdi,opusť"]),
    (
        Role::Here,
        [
            "here,room,place,surroundings,around",
            "místnost,místnosti,okolí,kolem,odsud,odtud",
        ],
    ),
    (
        Role::Floor,
        ["floor,ground", "zem,zemi,země,podlahu,podlahy"],
    ),
    (
        Role::Bag,
        [
            "bag,backpack,pack,pocket,inventory",
            "batoh,batohu,kapsy,tašky,inventáře",
        ],
    ),
    (
        Role::GoBack,
        [
            "back,go back,return,turn back,walk back,head back,run back",
            "zpátky,jdi zpět,jdi zpátky,běž zpět,běž zpátky,vrať se,vrať se zpět,vrať se zpátky",
        ],
    ),
    (Role::WhereAmI, ["where am i,exits", "kde jsem,východy"]),
    (Role::GoToSleep, ["go to sleep,lie down", "jdi spát"]),
    (Role::HowAmI, ["health,stats", "zdraví"]),
    (Role::ShowMap, ["", "ukaž mapu"]),
    (
        Role::EndGame,
        ["quit game,end game", "konec hry,ukonči hru"],
    ),
];
