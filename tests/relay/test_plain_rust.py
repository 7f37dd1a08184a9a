"""Plain Rust behaves as Rust, and its errors teach."""

import unittest

from notebook import Notebook, OneKernel, opening

# A `let` of each kind of pattern, an expression for a later cell, and its expected value.
PATTERNS = [
    ("let None = Stones::new(3).outcome() else { panic!() };", "1", "1"),
    ("let X = Stones::new(3).to_move() else { panic!() };", "X == O", "false"),
    ("let (None, mut a) = (None::<u32>, 1u32) else { panic!() };", "a += 1; a", "2"),
    ("let (X | O) = X;", "2", "2"),
    ("let (Ok(b) | Err(b)) = Ok::<u32, u32>(3);", "b", "3"),
    ("let mut c @ 1..=9 = 3u32 else { panic!() };", "c += 1; c", "4"),
    ("let d @ (e, _) = (5u32, 6u32);", "(d, e)", "((5, 6), 5)"),
    ("let [f, g @ ..] = [1u32, 2, 3];", "(f, g)", "(1, [2, 3])"),
    ("let Pile { mut h, top: None } = pile() else { panic!() };", "h += 1; h", "8"),
    ("let (LIMIT, 0 | 1, i) = (4, 0, 9u32) else { panic!() };", "i + LIMIT", "13"),
    ("let std::cmp::Ordering::Less = 1.cmp(&2) else { panic!() };", "std::cmp::max(1, 2)", "2"),
    ("let &(l, _) = &(1u32, 2u32); let ref m = 5u32;", "l + m", "6"),
    ("let N = 5u32;", "N", "5"),
]


class PlainRust(OneKernel):
    def test_every_kind_of_pattern_binds_for_later_cells_and_is_restored(self):
        notebook = self.enter(0)
        notebook.ok(
            "const LIMIT: u32 = 4; struct Pile { h: u32, top: Option<u32> }\n"
            "fn pile() -> Pile { Pile { h: 7, top: None } }"
        )
        for declaration, expression, expected in PATTERNS:
            with self.subTest(declaration):
                notebook.ok(declaration)
                self.assertEqual(notebook.ok(expression), expected)
        notebook.stop_a_loop()
        self.assertEqual(notebook.ok("[a, b, c, e, f, h, i, l, N]"), "[2, 3, 4, 5, 1, 8, 9, 1, 5]")
        self.assertIn("no", notebook.run('let None = Some(1) else { panic!("no") };').stderr)
        self.assertEqual(notebook.ok("a"), "2")

    def test_a_macro_is_in_scope_whatever_its_name_and_can_be_redefined(self):
        notebook = self.enter(0)
        notebook.ok("struct Pile;")
        # evcxr's order of items depends on their names' hashes.
        for value, name in enumerate(["five", "a", "double", "zed", "m1", "pick"]):
            code = (
                f"macro_rules! {name} {{ () => {{ {value} }} }}\n"
                f"impl Pile {{ fn size() -> u32 {{ {name}!() }} }}\n"
                f"fn get_{name}() -> u32 {{ {name}!() }} get_{name}() + Pile::size()"
            )
            self.assertEqual(notebook.ok(code, "macro"), str(2 * value))
        notebook.ok("let n: u32 = pick!();")
        notebook.stop_a_loop()
        self.assertEqual(notebook.ok("n + get_pick()"), "10")

    def test_a_whole_program_runs_its_main_once(self):
        notebook = self.enter(0)
        program = 'fn main() { println!("{}", two()); }\nfn two() -> u32 { 2 } // The end'
        self.assertEqual(notebook.run(program, "program").stdout, "2\n")
        self.assertEqual(notebook.run(f"{program}\nmain();", "program").stdout, "2\n")
        fallible = 'fn main() -> Result<(), std::fmt::Error> { println!("ok"); Ok(()) }'
        self.assertEqual(notebook.run(fallible, "program").stdout, "ok\n")

    def test_an_error_has_the_cells_own_line_number_and_nothing_from_other_cells(self):
        notebook = self.enter(3)
        notebook.ok("fn roll(mut dice: Dice, total: u32) -> u32 { todo!() }")
        error = notebook.run("// Mine\nlet a = 1;\nlet b = no_such_function();").error
        self.assertIn("3 │ let b = no_such_function();", error)
        self.assertNotRegex(error, "unused|\x1b")
        self.assertIn("is a closure", notebook.run("let add = |a: u32| a + 1;").error)

    def test_an_error_calls_labcore_by_its_own_name(self):
        error = self.enter(1).run("play(&Stones::new(3), |pile: u32| 1)").error
        self.assertIn("`labcore::games::Stones`", error)

    def test_a_line_that_begins_with_not_is_rust(self):
        notebook = self.enter(2)
        notebook.ok("fn is_losing(pile: u32) -> bool { pile % 4 == 0 } let limit = true;")
        self.assertEqual(notebook.ok("// Is it?\n!is_losing(8) > limit"), "false")
        self.assertFalse((notebook.folder / "limit").exists())

    def test_printing_needs_no_line_break_and_reading_does_not_hang(self):
        notebook = self.enter(0)
        self.assertEqual(notebook.run('for n in 0..3 { print!("{n} "); }').stdout, "0 1 2 ")
        both = notebook.run('print!("a"); println!(); print!("b\\nc"); 1 + 1')
        self.assertEqual((both.stdout, both.text), ("a\nb\nc", "2"))
        notebook.ok("fn ask() -> String { std::io::stdin().lines().next().unwrap().unwrap() }")
        self.assertIn("cannot read from the keyboard", notebook.run("ask()").error)

    def test_an_ignored_refusal_is_seen_and_a_handled_error_is_silent(self):
        notebook = self.enter(0)
        notebook.ok("let mut game = Stones::new(5);")
        notebook.ok("fn greedy(game: &mut Stones) -> Result<(), labcore::Error> { game.play(9) }")
        for code, is_seen in [
            ("(0..19683).filter(|i| TicTacToe::from_index(*i).is_ok()).count();", False),
            ("let refused = game.play(9).is_err();", False),
            ("if let Ok(()) = greedy(&mut game) {}", False),
            ("game.play(9);", True),
            ("if Some(1).ok_or(2).is_ok() { greedy(&mut game); }", True),
            ("let forgotten = { let result = game.play(9); 1 };", True),
        ]:
            # Standard error travels apart from the cell's end, so give it time to arrive.
            wait = "std::thread::sleep(std::time::Duration::from_millis(200));"
            said = notebook.run(f"{code} {wait}").stderr
            self.assertRegex(said, r"^\w.*1, 2 or 3" if is_seen else "^$", code)

    def test_output_is_capped_and_stop_drops_the_rest(self):
        notebook = self.enter(0)
        notebook.ok("let kept = 7;")
        long = notebook.run('for n in 0..1_000_000 { println!("{n}"); } 1 + 1')
        self.assertEqual((long.stdout.count("left out"), long.text), (1, "2"))
        self.assertLess(len(notebook.ok("vec![1; 1_000_000]")), 300_000)
        # The second gets past our own `println!`.
        for say in ["println", "std::println"]:
            loop = f'let mut pile = 10; while pile > 0 {{ {say}!("{{pile}}"); }}'
            stopped = notebook.run(loop, stop_at="left out")
            self.assertIn("You stopped this cell", stopped.error)
            self.assertLess(stopped.stdout.count("\n"), 3000)
            following = notebook.run("kept + 1")
            self.assertEqual((following.stdout, following.text), ("", "8"), (say, following.error))

    def test_a_value_does_not_outlive_its_struct_unless_the_change_fails(self):
        notebook = self.enter(0)
        notebook.ok("struct Pile { left: u32 }", "type")
        notebook.ok("let pile = Pile { left: 7 }; let other = 1usize;")
        self.assertEqual(notebook.run("struct Pile { left: Strin }", "type").status, "error")
        notebook.ok("struct Pile { left: u32 }", "type")
        self.assertEqual(notebook.ok("pile.left"), "7")
        notebook.ok("struct Pile { left: String }", "type")
        self.assertIn("its type has changed", notebook.run("pile.left.len()").error)
        notebook.stop_a_loop()
        notebook.ok('let pile = Pile { left: "two".to_string() };')
        self.assertEqual(notebook.ok("pile.left.len() + other"), "4")


class OwnKernel(unittest.TestCase):
    def test_an_error_in_an_edited_labcore_names_its_file_and_line(self):
        notebook = Notebook()
        self.addCleanup(notebook.remove)
        file = notebook.course / "labcore/src/games/stones.rs"
        lines = file.read_text().count("\n")
        file.write_text(file.read_text() + "fn half(pile: u32) -> u32 { pile / two }\n")
        error = notebook.open().run(opening(1)).error
        self.assertIn(f"labcore/src/games/stones.rs, line {lines + 1}", error)
        self.assertIn("cannot find value `two`", error)

    def test_another_crate_is_fetched_and_comes_back_the_next_day(self):
        notebook = Notebook()
        self.addCleanup(notebook.remove)
        notebook.open().ok(opening(1))
        notebook.ok("let game = Stones::new(7);")
        self.assertIn("Check its name", notebook.run(":dep no_such_crate_for_matchbox_lab").error)
        notebook.ok(':dep heck = "0.5"\nuse heck::ToSnakeCase;')
        self.assertEqual(
            notebook.ok('("TenStones".to_snake_case(), game.left())'), '("ten_stones", 7)'
        )
        # Nothing listens on port 9.
        notebook.environment = {"CARGO_HTTP_PROXY": "127.0.0.1:9"}
        notebook.reopen()
        self.assertEqual(
            notebook.ok('("TenStones".to_snake_case(), game.left())'), '("ten_stones", 7)'
        )
        self.assertIn("there is no network", notebook.run(':dep never_fetched_here = "1"').error)
