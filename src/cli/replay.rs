//! `sim replay`: one game of a simulation, move by move.

use std::io::{self, BufWriter, Write};

use sim::Dice;
use sim::jeopardy::{self, Choice, Seat, Turn};
use sim::tiles::{self, Board, DiceCount, Pick, Throw};

use super::args::Replay;
use super::entrant::{JeopardyEntrant, TileEntrant};
use super::forecast::Match;
use super::names::{JeopardyName, Name, TileName};
use super::rules::{Family, Rules};
use super::{Result, console};
use crate::report::text::{self, JeopardyStory, TileStory};
use crate::report::{Setup, json};

pub fn run(args: &Replay) -> Result<()> {
    args.game.check_flags(Family::Jeopardy, &[("--max-turns", args.series.max_turns.is_some())])?;
    let mut out: Box<dyn Write> =
        if args.json { Box::new(io::sink()) } else { Box::new(BufWriter::new(anstream::stdout())) };
    let dice = Dice::new(args.series.seed, args.number);
    let result = match args.rules.build(args.game)? {
        (Rules::Tiles(rules), setup) => replay_tiles(&rules, &setup, args, dice, &mut out)?,
        (Rules::Jeopardy(rules), setup) => replay_jeopardy(&rules, &setup, args, dice, &mut out)?,
    };
    out.flush()?;
    if args.json { console::print(&json::render(result, None)) } else { Ok(()) }
}

fn replay_tiles(
    rules: &tiles::Rules,
    setup: &Setup,
    args: &Replay,
    mut dice: Dice,
    out: &mut dyn Write,
) -> Result<json::Object> {
    let name = args.players.tile_name(args.game, TileName::GreedySum)?;
    let (policy, entry) = (TileEntrant::load(rules, &name)?.policy, name.entry());
    writeln!(out, "{}", heading(setup, &entry.label, args))?;
    let mut told = Told { players: &policy, story: TileStory { rules, name: "Player" }, out };
    let board = tiles::loop_game(rules, &mut told, &mut dice)?;
    writeln!(told.out, "{}", told.story.ending(board))?;
    Ok(json::tile_game(setup, &entry, args.series.seed, args.number, rules.score(board.open())))
}

fn replay_jeopardy(
    rules: &jeopardy::Rules,
    setup: &Setup,
    args: &Replay,
    mut dice: Dice,
    out: &mut dyn Write,
) -> Result<json::Object> {
    let names = args.players.jeopardy_names(JeopardyName::usual(args.game))?;
    let (entrants, entries) = (JeopardyEntrant::load_match(rules, &names)?, names.each_ref().map(Name::entry));
    let policies = entrants.each_ref().map(|entrant| &entrant.policy);
    if args.series.max_turns.is_none() {
        Match { entries: entries.each_ref(), policies }.check_by_pilot()?;
    }
    let players = format!("{} (Player) against {} (Opponent)", entries[0].label, entries[1].label);
    writeln!(out, "{}", heading(setup, &players, args))?;
    let mut told = Told { players: policies, story: JeopardyStory::new(rules, ["Player", "Opponent"]), out };
    let outcome = jeopardy::loop_game(rules, &mut told, &mut dice, args.series.turn_cap())?;
    writeln!(told.out, "{}", told.story.ending(&outcome))?;
    Ok(json::jeopardy_game(setup, &entries, args.series.seed, args.number, &outcome))
}

fn heading(setup: &Setup, players: &str, args: &Replay) -> String {
    text::heading(setup, &format!("{players}, game {} of seed {}", args.number, args.series.seed))
}

/// Policies whose game is told as it goes.
struct Told<'a, P, S> {
    players: P,
    story: S,
    out: &'a mut dyn Write,
}

impl tiles::Player for Told<'_, &tiles::Policy, TileStory<'_>> {
    fn dice(&mut self, board: Board) -> sim::Result<DiceCount> {
        self.players.dice(board)
    }

    fn pick(&mut self, board: Board, throw: Throw) -> sim::Result<Pick> {
        self.players.pick(board, throw)
    }

    fn observe(&mut self, event: tiles::Event) -> sim::Result<()> {
        Ok(writeln!(self.out, "{}", self.story.tell(event))?)
    }
}

impl jeopardy::Players for Told<'_, [&jeopardy::Policy; 2], JeopardyStory<'_>> {
    fn choose(&mut self, seat: Seat, turn: &Turn) -> sim::Result<Choice> {
        self.players.choose(seat, turn)
    }

    fn observe(&mut self, seat: Seat, event: jeopardy::Event) -> sim::Result<()> {
        Ok(writeln!(self.out, "{}", self.story.tell(seat, event))?)
    }
}
