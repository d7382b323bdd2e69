//! Common words whose ending misleads. A world corrects any other with `gender` and `forms`.

pub(super) fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub(super) fn is_consonant(letter: char) -> bool {
    letter.is_alphabetic() && !"aáeéěiíoóuúůyý".contains(letter)
}

pub(super) const PREPOSITIONS: &str =
    "bez do k ke na nad o od po pod pro proti před s se u v ve z za ze";
pub(super) const ADVERBS: &str = "bohatě čerstvě dobře dlouho hrubě jasně jemně krásně krvavě lehce \
    mírně napůl nově pečlivě podivně pevně příliš ručně silně skoro světle špatně téměř temně \
    těžce tmavě úplně velmi zpola zcela";
/// They look like adjectives.
pub(super) const NOUNS_IN_I: &str = "brnění kamení kopí koření křoví lešení listí náčiní náměstí \
    nádobí nádvoří nářadí obilí oblečení peří pobřeží poselství potrubí přikrytí rákosí roští \
    těsnění údolí uhlí ústí vězení vybavení zábradlí zařízení závaží zboží zelí znamení";
pub(super) const NOT_POSSESSIVE: &str =
    "budova květina olovo podkova slovo sova tekutina třtina vdova";
pub(super) const UNCHANGING: &str = "kiwi lady madam menu paní safari taxi whisky";

pub(super) const MASCULINE: &str = "déšť děda hrdina kolega kůň lev most název oděv \
    oheň plášť pršiplášť sluha soudce starosta strážce táta vévoda vládce vůdce zrádce";
pub(super) const FEMININE: &str = "báseň čelist čepel čtvrt dlaň garáž hráz huť hůl chuť kancelář \
    klec kolej koupel kredenc kuš láhev mast měď mosaz mříž myš náplň nádrž nit noc \
    obruč ocel oprať paní past pec pečeť pěst pláž pochodeň postel rez řeč síň síť \
    skrýš skříň směs smrt soutěž stáj stráň stráž sůl sluj step tůň tvář tyč věc věž vitráž \
    zbraň zbroj zeď zem zvěř žluč brož louč pryž kaluž výzbroj výstroj obuv";
pub(super) const SOFT_NEUTERS: &str = "lože moře nebe ovoce poledne pole slunce srdce vejce";
/// Those that decline like "kuře".
pub(super) const YOUNG: &str = "děvče dítě doupě house hříbě jehně káče kotě koště kuře kůzle lvíče \
    mládě poupě prase ptáče rajče sele štěně tele zvíře";
pub(super) const ANIMATE: &str = "brouk býk čáp drak had havran holub ježek jelen kocour kohout \
    kostlivec kozel krab králík kůň lev medvěd motýl netopýr orel osel papoušek pavouk pes potkan \
    pstruh pták racek rak šnek vlk žralok";

pub(super) const MASCULINE_PLURALS: &str = "balvany dokumenty domy dopisy drahokamy hřebíky kameny \
    klíče korále kořeny květy lístky listy lustry náhrobky nástroje nože oblázky obrazy papíry \
    peníze plány regály řetězy schody sloupy spisy stromy střepy sudy svitky šaty šípy šperky \
    trámy zuby banány diamanty dráty dukáty hroby hrozny klacky kořínky krystaly \
    mraky nápisy návody ořechy otisky pergameny prsteny prsty provazy rubíny řetízky sandály \
    sloupky smaragdy stoly svícny štíty útesy vlasy vousy zámky závěsy zbytky zvonky";
pub(super) const FEMININE_PLURALS: &str = "brýle dveře housle hrábě kleště koleje necky saně sáně \
    sítě vidle";
pub(super) const NEUTER_PLURALS: &str = "dvířka kamna křídla nosítka okna povidla sluchátka \
    skaliska ústa vrata vrátka záda zrcadla čísla jablka kola kolečka lana pera písmena prkna \
    semena semínka světla vesla";

pub(super) const SOFT_MASCULINES: &str = "cíl chmel kotel král kužel peníze pytel uhel";
pub(super) const LIKE_KOST: &str = "čtvrt myš nit noc řeč směs smrt sůl věc zeď zvěř";
pub(super) const KEEP_THEIR_E: &str = "česnek člověk dotek oblek útěk";
pub(super) const GENITIVE_IN_A: &str =
    "dvůr chléb chlév klášter komín kostel les mlýn oběd ostrov rybník sklep svět sýr";
pub(super) const LOCATIVE_IN_E: &str = "byt dopis dům dvůr hrad hřbitov klášter komín kostel les \
    mlýn most obchod obraz ostrov plot sklep strom strop stůl svět vůz";

/// Words whose other forms have another stem.
pub(super) const STEMS: &str = "bůh:boh buben:bubn déšť:dešť důl:dol dům:dom dvůr:dvor hnůj:hnoj \
    hůl:hol chléb:chleb kámen:kamen karel:karl kotel:kotl kozel:kozl kůň:koň len:ln lev:lv \
    loket:lokt mráz:mraz nehet:neht nůž:nož ocet:oct oheň:ohň orel:orl osel:osl oves:ovs \
    pavel:pavl pes:ps posel:posl pytel:pytl sen:sn sníh:sněh stůl:stol sůl:sol švec:ševc účet:účt \
    uzel:uzl vítr:větr vůl:vol vůz:voz zeď:zď";
/// Ends of stems that change when no ending follows.
pub(super) const SHORTENED: &str =
    "brán:bran kráv:krav žáb:žab skál:skal dír:děr lžíc:lžic houb:hub kart:karet skl:skel hr:her";
/// As a paradigm, with `-` for a form that is regular.
pub(super) const IRREGULAR: [&str; 7] = [
    "- - - - - - - dveře dveří dveřím dveře dveře dveřích dveřmi",
    "- - - - - - - peníze peněz penězům peníze peníze penězích penězi",
    "člověk - - - člověče - - lidé lidí lidem lidi lidé lidech lidmi",
    "dítě - - - - - - děti dětí dětem děti děti dětech dětmi",
    "oko - - - - - - oči očí očím oči oči očích očima",
    "ruka - - - - - - ruce rukou rukám ruce ruce rukou rukama",
    "vejce - - - - - - - vajec - - - - -",
];
