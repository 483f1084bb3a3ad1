//! Python files become policies, and every way that one can fail is explained.

use std::time::Duration;

use sim_engine::jeopardy::{self, HoldAt, Turn};
use sim_engine::tiles::{self, OneDie};
use sim_engine::{Code, Remark, ScriptOptions};
use tempfile::TempDir;

use crate::scripts::win_rate;
use crate::support::{Careful, assert_close, assert_fails};
use crate::users_files::tile_script;

/// A folder with `source` in a file whose name is no module's.
struct Bot(TempDir, ScriptOptions);

impl Bot {
    fn new(source: &str) -> Self {
        Self(TempDir::new().unwrap(), ScriptOptions::default().as_written(false)).beside("my bot-2.py", source)
    }

    fn hold(body: &str) -> Self {
        Self::new(&format!("def hold(turn):\n    {body}\n"))
    }

    fn beside(self, name: &str, source: &str) -> Self {
        std::fs::write(self.0.path().join(name), source).unwrap();
        self
    }

    fn with(self, change: impl FnOnce(ScriptOptions) -> ScriptOptions) -> Self {
        Self(self.0, change(self.1))
    }

    fn load(&self, rules: &jeopardy::Rules) -> sim_engine::Result<jeopardy::GuestStrategy> {
        let path = self.0.path().join("my bot-2.py");
        jeopardy::GuestStrategy::start(rules, Code::Python(&std::fs::read(&path)?, &path), &self.1)
    }

    fn policy(&self) -> sim_engine::Result<jeopardy::Policy> {
        jeopardy::Policy::new(&short_pig(), &self.load(&short_pig())?)
    }

    fn tile_policy(&self, rules: &tiles::Rules) -> sim_engine::Result<tiles::Policy> {
        let path = self.0.path().join("my bot-2.py");
        tiles::Policy::new(
            rules,
            &tiles::GuestStrategy::start(rules, Code::Python(&std::fs::read(&path)?, &path), &self.1)?,
        )
    }
}

fn short_pig() -> jeopardy::Rules {
    jeopardy::Game::Pig.rules().goal(30).build().unwrap()
}

fn hold_at(total: u32) -> jeopardy::Policy {
    jeopardy::Policy::new(&short_pig(), &HoldAt(total)).unwrap()
}

#[test]
fn python_gives_the_exact_figures() {
    for (answer, wanted) in [
        ("turn.total >= 18 + (turn.opponent - turn.score) / 6", 0.502157283157),
        ("turn.total >= (28 if 10 < turn.opponent - turn.score <= 99 else 17)", 0.504621046116),
        ("min(1.0, turn.total / 50)", 0.365023129601),
        ("turn.rolls >= 4 or turn.total >= 18", 0.425606237352),
    ] {
        let bot = Bot::hold(&format!("return {answer}")).load(&jeopardy::Rules::pig()).unwrap();
        assert_close(win_rate(&bot), wanted, 1e-9);
    }
}

#[test]
fn a_field_that_is_read_late_still_counts() {
    let bot = Bot::hold("return turn.total >= 9 and (turn.score < 12 or turn.opponent % 2 == 0 or turn.rolls > 3)");
    let rule = |turn: &Turn| turn.total() >= 9 && (turn.score() < 12 || turn.opponent() % 2 == 0 || turn.rolls() > 3);
    assert_eq!(bot.policy().unwrap(), jeopardy::Policy::new(&short_pig(), &Careful(rule)).unwrap());
    let writes = Bot::hold("turn.score += turn.total; return turn.score >= 20");
    let rule = |turn: &Turn| turn.score() + turn.total() as i32 >= 20;
    assert_eq!(writes.policy().unwrap(), jeopardy::Policy::new(&short_pig(), &Careful(rule)).unwrap());
}

#[test]
fn a_file_may_print_import_and_keep_a_main_block() {
    let source = "import os, helper\nprint('é')\nos.system('echo noise')\n\
        class Truth:\n    def __init__(self, it): self.tolist = lambda: it\n\
        def hold(turn):\n    print(turn.total)\n    return Truth(turn.total >= helper.AT)\n\
        if __name__ == '__main__':\n    input()\n";
    let bot = Bot::new(source).beside("helper.py", "AT = 10");
    let python = bot.load(&short_pig()).unwrap();
    assert_eq!(jeopardy::Policy::new(&short_pig(), &python).unwrap(), hold_at(10));
    assert_eq!(python.guest().remarks()[..2], ["é", "2"].map(|line| Remark::Printed(line.into())));
    assert_eq!(python.guest().remarks().len(), 51);
    assert_eq!(bot.0.path().read_dir().unwrap().count(), 2, "nothing is written beside it");
}

#[test]
fn another_signature_enters_by_an_expression_and_constants_can_be_replaced() {
    let source = "BASE, OTHER = 3, 4\nAT = BASE * 2\ndef choice(round_score, mine, theirs):\n    if round_score < AT:\n        return True\n";
    assert_fails(
        Bot::new(source).policy(),
        &["`def hold(turn)`", "`choice(round_score, mine, theirs)`", "with `call`"],
    );
    let bot = Bot::new(source).with(|options| options.call("not choice(turn.total, turn.score, turn.opponent)"));
    assert_eq!(bot.policy().unwrap(), hold_at(6));
    assert_eq!(bot.load(&short_pig()).unwrap().guest().constants(), ["BASE", "OTHER", "AT"]);
    assert_eq!(bot.with(|options| options.set("BASE", 5)).policy().unwrap(), hold_at(10));
    assert_fails(Bot::new(source).with(|options| options.call("not (")).policy(), &["must be a Python expression"]);
}

#[test]
fn each_fault_is_named_with_its_line_and_position() {
    let at_7 = |fault: &str| Bot::hold(&format!("if turn.total < 7: return False\n    {fault}")).policy();
    assert_fails(at_7("return 1 / 0"), &["line 3", "ZeroDivisionError", "total 7"]);
    assert_fails(at_7("return turn.totl"), &["line 3", "totl", "score, opponent, total"]);
    assert_fails(at_7("return 1"), &["line 1", "must return True, False or a chance", "int", "total 7"]);
    assert_fails(at_7("return 1.5"), &["1.5"]);
    assert_fails(at_7("pass"), &["`return` missing", "total 7"]);
    assert_fails(at_7("return input('roll?') == 'n'"), &["line 3", "input()", "total 7"]);
    assert_fails(at_7("raise SystemExit"), &["line 3", "exit()"]);
    assert_fails(at_7("import os; os._exit(3)"), &["crashed", "3", "total 7"]);
    assert_fails(at_7("return ("), &["line 3", "SyntaxError"]);
    assert_fails(Bot::new("\nimport no_such_module").policy(), &["line 2", "no_such_module"]);
    let missing = Bot::hold("return True").with(|options| options.python("no-such-python"));
    assert_fails(missing.policy(), &["Python 3.9", "no-such-python"]);
}

#[test]
fn an_endless_loop_and_a_slow_file_are_stopped() {
    // On a busy machine a short limit may run out too soon, so it is raised until the file has got that far.
    let is_stopped = |body: &str, words: &[&str]| {
        [1, 4, 16, 64].into_iter().any(|seconds| {
            let bot = Bot::hold(body).with(|options| options.time_limit(Duration::from_secs(seconds)).timed(0));
            let message = bot.policy().unwrap_err().to_string();
            words.iter().all(|word| message.contains(word))
        })
    };
    let endless = "import time\n    while turn.total == 7: time.sleep(0.01)\n    return False";
    assert!(is_stopped(endless, &["line 3", "endless loop", "total 7"]));
    assert!(is_stopped("import time; time.sleep(0.01); return turn.score + turn.opponent < 0", &["too slow"]));
}

#[test]
fn a_failure_where_play_never_leads_does_not_count() {
    for fault in ["raise ValueError", "import os; os._exit(1)"] {
        let bot = Bot::hold(&format!("if turn.opponent == 1 or turn.total > 15: {fault}\n    return turn.total >= 10"));
        assert_eq!(bot.policy().unwrap(), hold_at(10));
    }
}

#[test]
fn random_numbers_and_memory_are_refused() {
    for source in [
        "import random\ndef hold(turn): return turn.total >= random.randint(10, 11)",
        "import random\ndef hold(turn): return turn.total >= 10 or turn.score > 20 and random.random() < 0.01",
        "import os\ndef hold(turn): return turn.total >= 10 + os.urandom(1)[0] % 2",
        "def hold(turn, seen=[]):\n    seen.append(1)\n    return len(seen) % 4 == 0",
        "last = 0\ndef hold(turn):\n    global last\n    jump, last = turn.total - last, turn.total\n    return jump > 4",
        "best = 0\ndef hold(turn):\n    global best\n    best = max(best, turn.score)\n    return turn.total >= 10 + best",
    ] {
        assert_fails(Bot::new(source).policy(), &["two ways", "return the chance"]);
    }
    let cached = "import functools\n@functools.cache\ndef at(score): return 10\ndef hold(turn): return turn.total >= at(turn.score)";
    assert_eq!(Bot::new(cached).policy().unwrap(), hold_at(10));
}

#[test]
fn python_plays_the_tile_games() {
    let rules = tiles::Game::ShutTheBox.rules().one_die(OneDie::HighShut).build().unwrap();
    let python = "def choose(open, moves): return set(moves.pop())\ndef one_die(open): return len(open) < 3";
    let rhai = tile_script(&rules, "fn choose(open, moves) { moves[-1] } fn one_die(open) { open.len < 3 }").unwrap();
    assert_eq!(Bot::new(python).tile_policy(&rules).unwrap(), tiles::Policy::new(&rules, &rhai).unwrap());

    let choose = |answer: &str| {
        Bot::new(&format!("import random\ndef choose(open, moves): return {answer}")).tile_policy(&rules)
    };
    assert_fails(choose("0"), &["line 2", "a list of tiles", "open tiles 1+2+3"]);
    assert_fails(choose("[9]"), &["illegal move", "throw 3"]);
    assert_fails(choose("random.choice(moves)"), &["two ways"]);
}
