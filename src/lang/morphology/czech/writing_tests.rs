//! The forms that the engine writes, against tables made by hand.

use super::phrase::*;
use crate::lang::{Case, Name, NameForm};

/// A name that starts with `+` is of somebody alive.
fn named(text: &str) -> Name<'_> {
    Name {
        text: text.trim_start_matches('+'),
        is_alive: text.starts_with('+'),
        ..Name::default()
    }
}

/// Each row is a name, and then these forms of it.
fn check(rows: &str, forms: &[(Case, bool)]) {
    let mut wrong = Vec::new();
    for row in rows.lines().map(str::trim).filter(|row| !row.is_empty()) {
        let (name, expected) = row.split_once(", ").unwrap();
        let form = |&(case, is_several)| inflect(&named(name), NameForm { case, is_several });
        let written = Vec::from_iter(forms.iter().map(form)).join(", ");
        if written != expected {
            wrong.push(format!("{name}: {written}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_name_is_declined() {
    use Case::*;
    let rows = "
        váza, vázy, váze, vázu, váze, vázou
        dýka, dýky, dýce, dýku, dýce, dýkou
        socha, sochy, soše, sochu, soše, sochou
        sekera, sekery, sekeře, sekeru, sekeře, sekerou
        lampa, lampy, lampě, lampu, lampě, lampou
        truhla, truhly, truhle, truhlu, truhle, truhlou
        zlatá mince, zlaté mince, zlaté minci, zlatou minci, zlaté minci, zlatou mincí
        jeskyně, jeskyně, jeskyni, jeskyni, jeskyni, jeskyní
        země, země, zemi, zemi, zemi, zemí
        skříň, skříně, skříni, skříň, skříni, skříní
        kredenc, kredence, kredenci, kredenc, kredenci, kredencí
        láhev, láhve, láhvi, láhev, láhvi, láhví
        pochodeň, pochodně, pochodni, pochodeň, pochodni, pochodní
        postel, postele, posteli, postel, posteli, postelí
        kost, kosti, kosti, kost, kosti, kostí
        zeď, zdi, zdi, zeď, zdi, zdí
        hůl, hole, holi, hůl, holi, holí
        rezavý klíč, rezavého klíče, rezavému klíči, rezavý klíč, rezavém klíči, rezavým klíčem
        mosazný háček, mosazného háčku, mosaznému háčku, mosazný háček, mosazném háčku, mosazným háčkem
        plášť, pláště, plášti, plášť, plášti, pláštěm
        stůl, stolu, stolu, stůl, stole, stolem
        nůž, nože, noži, nůž, noži, nožem
        oheň, ohně, ohni, oheň, ohni, ohněm
        hrnec, hrnce, hrnci, hrnec, hrnci, hrncem
        pytel, pytle, pytli, pytel, pytli, pytlem
        chléb, chleba, chlebu, chléb, chlebu, chlebem
        sud, sudu, sudu, sud, sudu, sudem
        malované okno, malovaného okna, malovanému oknu, malované okno, malovaném okně, malovaným oknem
        jablko, jablka, jablku, jablko, jablku, jablkem
        veslo, vesla, veslu, veslo, vesle, veslem
        vejce, vejce, vejci, vejce, vejci, vejcem
        ohniště, ohniště, ohništi, ohniště, ohništi, ohništěm
        koště, koštěte, koštěti, koště, koštěti, koštětem
        kopí, kopí, kopí, kopí, kopí, kopím
        akvárium, akvária, akváriu, akvárium, akváriu, akváriem
        dveře loděnice, dveří loděnice, dveřím loděnice, dveře loděnice, dveřích loděnice, dveřmi loděnice
        těžká vrata, těžkých vrat, těžkým vratům, těžká vrata, těžkých vratech, těžkými vraty
        zápalky, zápalek, zápalkám, zápalky, zápalkách, zápalkami
        schody, schodů, schodům, schody, schodech, schody
        oblázky, oblázků, oblázkům, oblázky, oblázcích, oblázky
        brýle, brýlí, brýlím, brýle, brýlích, brýlemi
        poštovní brašna, poštovní brašny, poštovní brašně, poštovní brašnu, poštovní brašně, poštovní brašnou
        skříňka na svíčky, skříňky na svíčky, skříňce na svíčky, skříňku na svíčky, skříňce na svíčky, skříňkou na svíčky
        tmavě modrá stuha, tmavě modré stuhy, tmavě modré stuze, tmavě modrou stuhu, tmavě modré stuze, tmavě modrou stuhou
        Tobiášova mapa, Tobiášovy mapy, Tobiášově mapě, Tobiášovu mapu, Tobiášově mapě, Tobiášovou mapou
        prsten1, prsten1, prsten1, prsten1, prsten1, prsten1
        kozel, kozla, kozlovi, kozla, kozlovi, kozlem
        +obří krab, obřího kraba, obřímu krabovi, obřího kraba, obřím krabovi, obřím krabem
        +velký zlý pavouk, velkého zlého pavouka, velkému zlému pavoukovi, velkého zlého pavouka, velkém zlém pavoukovi, velkým zlým pavoukem
        +pes, psa, psovi, psa, psovi, psem
        +mumie, mumie, mumii, mumii, mumii, mumií
        +strážce, strážce, strážci, strážce, strážci, strážcem
        +písař, písaře, písaři, písaře, písaři, písařem
        +starosta, starosty, starostovi, starostu, starostovi, starostou
        +Tobiáš, Tobiáše, Tobiášovi, Tobiáše, Tobiášovi, Tobiášem
        +teta Marta, tety Marty, tetě Martě, tetu Martu, tetě Martě, tetou Martou
        +paní Nováková, paní Novákové, paní Novákové, paní Novákovou, paní Novákové, paní Novákovou
        +hostinský, hostinského, hostinskému, hostinského, hostinském, hostinským
        +průvodčí, průvodčího, průvodčímu, průvodčího, průvodčím, průvodčím
        +vojáci, vojáků, vojákům, vojáky, vojácích, vojáky
        terejové, terejů, terejům, tereje, terejích, tereji";
    let cases = [Genitive, Dative, Accusative, Locative, Instrumental];
    check(rows, &cases.map(|case| (case, false)));
}

#[test]
fn somebody_is_addressed() {
    let rows = "+Marta, Marto\n+kapitán Novák, kapitáne Nováku\n+Petr, Petře\n+chlapec, chlapče";
    check(rows, &[(Case::Vocative, false)]);
}

#[test]
fn several_things_are_named() {
    let rows = "
        zlatá mince, zlaté mince, zlaté mince, zlatých mincí
        maska, masky, masky, masek
        loďka, loďky, loďky, loděk
        perla, perly, perly, perel
        lampa, lampy, lampy, lamp
        karta, karty, karty, karet
        palice, palice, palice, palic
        šíp, šípy, šípy, šípů
        kámen, kameny, kameny, kamenů
        klíč, klíče, klíče, klíčů
        červené jablko, červená jablka, červená jablka, červených jablek
        vejce, vejce, vejce, vajec
        kuře, kuřata, kuřata, kuřat
        +starý voják, staří vojáci, staré vojáky, starých vojáků";
    let cases = [Case::Nominative, Case::Accusative, Case::Genitive];
    check(rows, &cases.map(|case| (case, true)));
}

#[test]
fn words_agree_in_gender_and_number() {
    let pairs = "kufr:zavřený,truhla:zavřená,mříž:zavřená,okno:zavřené,dveře:zavřené jsou,\
        vrata:zavřená jsou,+vojáci:zavření jsou,staré mince:zavřené jsou,modré moře:zavřené";
    for (name, word) in pairs.split(',').filter_map(|pair| pair.split_once(':')) {
        let words = "zavřený/zavřená/zavřené/zavřené jsou/zavření jsou/zavřená jsou";
        assert_eq!(agreement(&named(name)).pick(words), word, "{name}");
    }
}

#[test]
fn a_preposition_gains_a_vowel_where_it_could_not_be_said() {
    let phrases = "ve vědru,Ve skříni,v truhle,v brašně,ve dveřích,se sekerou,s mečem,se psem,\
        ze stolu,z krabice,ke klíči,k Martě,ke stolu,na stole,pes vidí";
    for phrase in phrases.split(',') {
        let (before, name) = phrase.split_once(' ').unwrap();
        let mut text = format!("{} {name}", before.trim_end_matches('e'));
        let start = text.len() - name.len();
        link(&mut text, start);
        assert_eq!(text, phrase);
    }
}

#[test]
fn no_name_is_too_odd() {
    for name in [
        "",
        " ",
        "í",
        "a a",
        "ův",
        "ek",
        "ové",
        "İİ ẞa",
        "é  ý",
        "-",
        "um",
        "ě",
    ] {
        for (_, case) in Case::ALL {
            let written = inflect(
                &named(name),
                NameForm {
                    case,
                    is_several: true,
                },
            );
            assert_eq!(written.split(' ').count(), name.split(' ').count());
        }
    }
}
