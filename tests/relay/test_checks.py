"""A check, an experiment or a board never passes off an old definition as the one on the page."""

from notebook import OneKernel, until

ROLL = "fn roll(mut dice: Dice, total: u32) -> u32 { dice.random_range(1..=total) }"
CHECK = "room::ROLL.check(roll)"
GAME = """#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct MyGame { left: u32 }
fn HELPER(left: u32) -> Vec<u32> { (1..=left.min(2)).collect() }
impl Game for MyGame {
    type Move = u32;
    fn moves(&self) -> Vec<u32> { HELPER(self.left) }
    fn after(&self, take: u32) -> MyGame { MyGame { left: self.left - take } }
    fn to_move(&self) -> Side { if self.left % 2 == 0 { X } else { O } }
    fn outcome(&self) -> Option<Outcome> { (self.left == 0).then_some(Outcome::Draw) }
}
impl std::fmt::Display for MyGame {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { write!(f, "{}", self.left) }
}
impl MyGame { fn new() -> MyGame { MyGame { left: 3 } } }"""


class Checks(OneKernel):
    def expect(self, result, words, code=CHECK):
        check = self.notebook.run(code, "check").check
        self.assertEqual(check["result"], result, check)
        self.assertIn(words, check["message"])
        self.assertTrue(check["hints"])

    def test_an_answer_that_no_longer_compiles_is_neither_passed_nor_used(self):
        notebook = self.enter(3)
        for cell in ["exercise", ""]:
            for broken in [ROLL.replace("total)", "totl)"), ROLL[:-1], "def roll(dice, total):"]:
                notebook.ok(ROLL, cell)
                self.expect("passed", "works")
                self.assertEqual(notebook.run(broken, cell).status, "error")
                self.expect("failed", "`roll` does not compile")
        self.assertIn("`roll` does not compile", notebook.run("roll(Dice::new(1), 6)").error)
        self.assertEqual(notebook.ok("{ let roll = 2; roll + 1 }"), "3")

    def test_the_same_goes_for_a_helper(self):
        notebook = self.enter(3)
        notebook.ok("fn top(total: u32) -> u32 { total }", "helper")
        notebook.ok(ROLL.replace("=total", "=top(total)"), "exercise")
        self.expect("passed", "works")
        notebook.run("fn top(total: u32) -> u32 { total; }", "helper")
        self.expect("failed", "`top` does not compile")
        notebook.ok("fn top(total: u32) -> u32 { total }", "helper")
        self.expect("passed", "works")
        # A helper may be renamed, although another cell still calls it.
        notebook.ok("fn highest(total: u32) -> u32 { total }", "helper")
        self.expect("failed", "`roll` no longer fits")
        notebook.ok(ROLL.replace("=total", "=highest(total)"), "exercise")
        self.expect("passed", "works")
        self.assertEqual(notebook.run("1 + 1", deleted=["helper"]).text, "2")
        self.expect("failed", "`roll` no longer fits")

    def test_an_exercise_that_never_compiled_gets_its_hints(self):
        notebook = self.enter(3)
        self.expect("not tried", "There is no `roll` yet")
        notebook.run(ROLL.replace("1..=", "1, "), "exercise")
        self.expect("failed", "does not compile")
        self.assertIn("Hint 1 of", notebook.run(CHECK).data["text/html"])

    def test_a_mistake_below_an_unchanged_answer_costs_it_nothing(self):
        notebook = self.enter(3)
        notebook.ok(ROLL, "exercise")
        self.assertEqual(notebook.run(f"{ROLL} // mine\nroll()", "exercise").status, "error")
        self.expect("passed", "works")

    def test_an_edited_cell_replaces_all_that_it_defined(self):
        notebook = self.enter(29)
        check = "room::check_my_game(MyGame::new)"
        for cell in ["exercise", ""]:
            for helper in ["takes", "bites"]:
                notebook.ok(GAME.replace("HELPER", helper), cell)
                self.expect("passed", "works", check)
            self.assertIn("cannot find function `takes`", notebook.run("takes(1)").error)
        for number in "12":
            notebook.ok(f"impl MyGame {{ fn size(&self) -> u32 {{ {number} }} }}", "more")
            self.assertEqual(notebook.ok("MyGame::new().size()"), number)
        notebook.run(GAME.replace("HELPER", "bites").replace("- take", "- "), "exercise")
        self.expect("failed", "does not compile", check)

    def test_a_board_and_a_variable_say_when_their_function_has_been_replaced(self):
        notebook = self.enter(1)
        notebook.ok("fn mine(_: &Stones) -> u32 { 1 }", "exercise")
        notebook.ok('let player = Player::new("Me", mine);', "player")
        board = notebook.run("play(&Stones::new(9), &player)", "board").view
        self.assertNotIn("earlier", board.look()["html"])
        for replacement in [
            "fn mine(_: &Stones) -> u32 { 1; }",
            "fn mine(_: &Stones) -> u32 { 2 }",
        ]:
            notebook.run(replacement, "exercise")
            self.assertIn("made with an earlier <code>mine", board.look()["html"])
        again = notebook.run("play(&Stones::new(9), &player)", "board")
        self.assertIn("`player` was made with an earlier `mine`", again.stderr)
        self.assertIn("earlier", again.view.look()["html"])
        notebook.ok('let player = Player::new("Me", mine);', "player")
        again = notebook.run("play(&Stones::new(9), &player)", "board")
        self.assertNotIn("earlier", again.stderr + again.view.look()["html"])

    def test_a_tick_goes_when_its_answer_changes_and_a_picture_says_so(self):
        notebook = self.enter(3)
        notebook.ok(ROLL, "exercise")
        notebook.ok("fn pick_drawer(_: Vec<u32>, _: u32) -> u32 { todo!() }")
        self.expect("passed", "works")
        notebook.ok("room::histogram(vec![2, 5, 3], roll, pick_drawer)")
        notebook.changed.clear()
        notebook.run(ROLL[:-1], "exercise")
        tick, picture = (data["text/html"] for data in notebook.changed)
        self.assertRegex(picture, "for an earlier <code>roll.*<img")
        self.assertIn("for an earlier <code>roll", tick)
        self.assertNotIn("works", tick)
        notebook.ok(ROLL, "exercise")
        self.assertIn("works", notebook.changed[2]["text/html"])

    def test_a_board_says_when_its_machine_has_been_made_afresh(self):
        notebook = self.enter(6)
        new = "let machine = Matchboxes::new(Stones::new(6));"
        notebook.ok(new, "machine")
        board = notebook.run("room::board(&machine)").view
        notebook.ok(new, "another experiment")
        self.assertNotIn("earlier", board.look()["html"])
        notebook.ok(new, "machine")
        self.assertIn("earlier <code>machine", board.look()["html"])

    def test_a_check_names_the_function_that_is_at_fault(self):
        notebook = self.enter(28)
        notebook.ok("fn evaluate(_: &ConnectFour, _: Side) -> i32 { todo!() }")
        notebook.ok(
            "fn ai_move(b: &ConnectFour, _: Side) -> usize { look_ahead(b, 2, evaluate).best.unwrap() }"
        )
        self.expect("not tried", "Finish `evaluate` first", "room::AI_MOVE.check(ai_move)")
        notebook.ok("fn mover_wins(game: &Hexapawn) -> bool { !mover_wins(game) }")
        self.expect(
            "failed", "calling itself", "labcore::rooms::room12::MOVER_WINS.check(mover_wins)"
        )

    def test_recursion_without_end_gets_a_verdict_and_costs_no_variable(self):
        notebook = self.enter(11)
        notebook.ok("let kept = 7;")
        notebook.ok("fn count_games(game: &Hexapawn) -> u32 { count_games(game) + 1 }")
        self.expect("failed", "kept calling itself", "room::COUNT_GAMES.check(count_games)")
        self.assertIn("kept calling itself", notebook.run("count_games(&Hexapawn::new())").error)
        self.assertEqual(notebook.ok("kept"), "7")

    def test_a_loop_that_prints_gets_a_verdict_and_is_then_ended(self):
        notebook = self.enter(3)
        notebook.ok('fn roll(_: Dice, total: u32) -> u32 { loop { println!("{total}"); } }')
        spinning = notebook.evcxr()[1]
        # Bringing back `used` must not set the loop off again, though this check is not replayed.
        notebook.ok("room::ROLL.check(|_: Dice, _: u32| 1u32)")
        notebook.ok("let used = room::ROLL.check(roll).passed();")
        until(lambda: not spinning.is_running())
        spinning = notebook.ok("used") and notebook.evcxr()[1]
        self.assertEqual((notebook.ok("used"), spinning.num_threads()), ("false", 1))
        self.expect("failed", "gave no answer")
        until(lambda: not spinning.is_running())

    def test_a_boards_function_that_hangs_or_crashes_is_stopped(self):
        notebook = self.enter(1)
        notebook.ok("let kept = 7;")
        for body in ["loop {}", "if game.left() == 9 { 1 } else { mine(game) + 1 }"]:
            notebook.ok(f"fn mine(game: &Stones) -> u32 {{ {body} }}", "exercise")
            board = notebook.run("play(&Stones::new(9), mine)", "board").view
            # Setting the board up tries the function, and a kernel that has to end it comes back.
            self.assertEqual(notebook.ok("kept"), "7")
            board.look()
            spinning = notebook.evcxr()[1]
            board.click("Take 1")
            until(
                lambda at=board: (
                    "has been stopped" in at.post(request={"kind": "look"}).get("excuse", "")
                )
            )
            self.assertFalse(spinning.is_running())
            self.assertEqual(notebook.ok("kept"), "7")
