//! Seeded properties of every parser, on random games and on damaged files.

use outflank::{Color, Engine, Position, Settings, Squares};
use outflank_cli::{
    formats::{Cause, Format, Verdict, mirrored_start},
    protocols::{Pace, gtp, nboard},
};
use rand::{
    RngExt, SeedableRng,
    rngs::SmallRng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::*;

const GAME_FORMATS: [Format; 4] = [Format::Transcript, Format::Ggf, Format::Pgn, Format::Sgf];

fn seeds(count: u64) -> impl Iterator<Item = SmallRng> {
    (0..count).map(SmallRng::seed_from_u64)
}

fn play_from(start: Position, random: &mut SmallRng) -> Game {
    let mut game = Game::new(start);
    for _ in 0..*[0, 1, 2, 3, 9, 30, 57, 64, 64].choose(random).unwrap() {
        if let Some(square) = game.position().after_forced_pass().board.moves().choose(random) {
            game.play(square).unwrap();
        }
    }
    game
}

/// A game from either start or from any discs at all.
fn random_game(random: &mut SmallRng) -> Game {
    let (discs, colours): (u64, u64) = random.random();
    let side = *[Color::Black, Color::White].choose(random).unwrap();
    let anywhere =
        Position::new(Squares(discs & colours), Squares(discs & !colours), side).unwrap();
    play_from(*[Position::START, mirrored_start(), anywhere].choose(random).unwrap(), random)
}

fn written(format: Format, games: &[Game]) -> String {
    games.iter().map(|game| format.text(game) + "\n").collect()
}

fn record(game: &Game) -> String {
    format!("{}\n", serde_json::json!({ "moves": transcript(game) }))
}

/// A file of each kind, and the games that it holds.
fn random_texts(random: &mut SmallRng) -> Vec<(String, Vec<Game>)> {
    let games: Vec<_> = (0..3).map(|_| random_game(random)).collect();
    let ends = games.iter().map(|game| Game::new(game.position().after_forced_pass())).collect();
    let standard = play_from(Position::START, random);
    let mut texts = vec![
        (written(Format::Obf, &games), ends),
        (record(&standard), vec![standard.clone()]),
        (framework_text(&standard, random.random()), vec![standard]),
    ];
    texts.extend(GAME_FORMATS.map(|format| (written(format, &games), games.clone())));
    texts
}

/// Changes, drops, repeats or inserts a few bytes.
fn damage(mut bytes: Vec<u8>, random: &mut SmallRng) -> Vec<u8> {
    for _ in 0..random.random_range(1..4) {
        let at = random.random_range(0..=bytes.len());
        let span = at..bytes.len().min(at + random.random_range(0..9));
        let replacement = match random.random_range(0..4) {
            0 => Vec::new(),
            1 => bytes[span.clone()].repeat(2),
            2 => vec![random.random()],
            _ => "()[]{};:/\\\"-\n0X é–".chars().choose(random).unwrap().to_string().into(),
        };
        bytes.splice(span, replacement);
    }
    bytes
}

#[test]
fn every_text_reads_back_however_it_is_saved() {
    for mut random in seeds(60) {
        for (text, games) in random_texts(&mut random) {
            let mut copies = vec![
                text.to_lowercase(),
                text.replace('\n', "\r\n"),
                text.replace('\n', " \t\n\n  "),
                text.trim_end().to_owned(),
                format!("\u{feff}Club night, round 2\n\n{text}"),
            ];
            // Case has a meaning in JSON's keys and in a FEN.
            if text.contains("[FEN") {
                copies.remove(0);
            } else if !text.starts_with('{') {
                copies.push(text.to_uppercase());
            }
            for copy in copies.into_iter().chain([text]) {
                assert_eq!(read(copy.clone()).as_ref(), Ok(&games), "{copy}");
            }
        }
    }
}

#[test]
fn wthor_reads_back() {
    for mut random in seeds(60) {
        let games: Vec<_> = (0..3).map(|_| play_from(Position::START, &mut random)).collect();
        let plies =
            |games: &[Game]| games.iter().map(|game| game.plies().to_vec()).collect::<Vec<_>>();
        assert_eq!(plies(&read(wthor(&games)).unwrap()), plies(&games));
    }
}

#[test]
fn names_and_verdicts_read_back_as_text() {
    for mut random in seeds(200) {
        let mut game = random_game(&mut random);
        let name = (0..8).map(|_| "a\\\"[]();{}é%".chars().choose(&mut random).unwrap());
        game.info.black = Some(name.collect());
        let cause = *[Cause::Time, Cause::Resignation].choose(&mut random).unwrap();
        game.info.verdict = Some(Verdict::win(game.position().side, cause));
        for format in [Format::Pgn, Format::Sgf, Format::Ggf] {
            let text = format.text(&game);
            if format == Format::Ggf {
                game.info.black =
                    game.info.black.map(|name| name.replace('[', "(").replace(']', ")"));
            }
            assert_eq!(read(text.clone()), Ok(vec![game.clone()]), "{text}");
        }
    }
}

#[test]
fn a_damaged_file_gives_a_located_error_or_games_that_read_back() {
    for mut random in seeds(400) {
        let mut files: Vec<_> =
            random_texts(&mut random).into_iter().map(|(text, _)| text.into()).collect();
        files.push(wthor(&[play_from(Position::START, &mut random)]));
        for file in files {
            match read(damage(file, &mut random)) {
                Err(message) => assert!(message.starts_with("file: ") && !message.contains('\n')),
                Ok(games) => {
                    for game in games {
                        assert_eq!(super::game(&Format::Ggf.text(&game)).plies(), game.plies());
                    }
                }
            }
        }
    }
}

/// Damaged copies of `commands`, each followed by `check`.
fn damaged_script(commands: &[String], check: &str, random: &mut SmallRng) -> Vec<u8> {
    let line = |command: &String| {
        let is_damaged = random.random_bool(0.3);
        let bytes = if is_damaged {
            damage(command.clone().into(), random)
        } else {
            command.clone().into()
        };
        [&bytes[..], b"\n", check.as_bytes(), b"\n"].concat()
    };
    commands.iter().flat_map(line).collect()
}

const QUICK: Pace = Pace { depth: Some(1), time: Some(std::time::Duration::from_millis(5)) };

#[test]
fn gtp_answers_every_command_and_an_error_leaves_the_board() {
    let commands = "genmove b,genmove w,play b f5,play w pass,undo,time_left b 0.5 0,\
        time_settings 1 2 3,final_score,outflank-line,komi 6.5";
    let mut engine = Engine::standard(Settings::default());
    for mut random in seeds(20) {
        let chosen = (0..200).map(|_| commands.split(',').choose(&mut random).unwrap().to_owned());
        let script = damaged_script(&chosen.collect::<Vec<_>>(), "99 showboard", &mut random);
        let mut out = Vec::new();
        gtp::serve(&mut engine, QUICK, &[b"99 showboard\n", &script[..]].concat()[..], &mut out)
            .unwrap();
        let out = String::from_utf8(out).unwrap();
        let replies: Vec<_> = out.split_terminator("\n\n").collect();
        assert!(replies.iter().all(|reply| reply.starts_with(['=', '?'])), "{out}");
        assert_eq!(replies.iter().filter(|reply| reply.starts_with("=99 \n")).count(), 201);
        for around in replies.windows(3).filter(|around| around[1].starts_with('?')) {
            let are_boards = around[0].starts_with("=99") && around[2].starts_with("=99");
            assert!(!are_boards || around[0] == around[2], "{around:?}");
        }
    }
}

#[test]
fn nboard_answers_every_ping_whatever_comes_between() {
    let mut engine = Engine::standard(Settings::default());
    for mut random in seeds(40) {
        let set_game = format!("set game {}", Format::Ggf.text(&random_game(&mut random)));
        let commands =
            [&set_game, "go", "move F5/1.0/2", "hint 3", "move PA", "set depth 2", "analyze"];
        let script = damaged_script(&commands.map(str::to_owned), "ping 99", &mut random);
        let mut out = Vec::new();
        nboard::serve(&mut engine, QUICK, Cursor::new(script), &mut out).unwrap();
        assert_eq!(String::from_utf8(out).unwrap().matches("pong 99\n").count(), commands.len());
    }
}
