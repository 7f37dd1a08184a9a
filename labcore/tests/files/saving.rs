use crate::child;
use labcore::prelude::*;
use std::fs;
use std::path::Path;

fn trained(games: u32) -> Matchboxes<Stones> {
    let mut machine = Matchboxes::new(Stones::new(6));
    machine.self_play(games);
    machine
}

fn games_in(path: &Path) -> u64 {
    Matchboxes::<Stones>::load(path).unwrap().games()
}

#[test]
fn a_program_that_is_killed_while_it_saves_leaves_a_whole_machine() {
    let test = "saving::a_program_that_is_killed_while_it_saves_leaves_a_whole_machine";
    let mut saver = child::doing(test, || {
        let mut machine = Matchboxes::new(Stones::new(3_000));
        machine.self_play(2);
        (0..10_000).for_each(|_| machine.save("mine.json").unwrap());
    });
    // A kill may land between two saves, so go on until one has left its draft behind.
    let caught_in_the_act = (0..200).any(|_| {
        let folder = tempfile::tempdir().unwrap();
        let (path, files) =
            (folder.path().join("mine.json"), || fs::read_dir(&folder).unwrap().count());
        // The child's machine continues this one, so the only other file can be its draft.
        let mut first = Matchboxes::new(Stones::new(3_000));
        first.self_play(1);
        first.save(&path).unwrap();
        let mut running = saver.current_dir(&folder).spawn().unwrap();
        while files() == 1 && running.try_wait().unwrap().is_none() {}
        running.kill().unwrap();
        assert!(!running.wait().unwrap().success(), "no draft was ever seen");
        assert!([1, 2].contains(&games_in(&path)));
        let interrupted = files() == 2;
        trained(3).save(&path).unwrap();
        assert_eq!(games_in(&path), 3);
        interrupted
    });
    assert!(caught_in_the_act);
}

// Windows may refuse a rename while another is under way, which is an error and harms nothing.
#[cfg(unix)]
#[test]
fn saves_at_the_same_time_do_not_mix() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("mine.json");
    std::thread::scope(|threads| {
        for games in [1, 200] {
            threads.spawn(move || {
                let machine = trained(games);
                for _ in 0..40 {
                    machine.save(path).unwrap();
                    assert!([1, 200].contains(&games_in(path)));
                }
            });
        }
    });
    // No draft is left, and the only other file can be a backup of one of the two machines.
    for entry in fs::read_dir(&folder).unwrap().flatten() {
        assert!(entry.file_name().to_string_lossy().starts_with("mine."));
        assert!([1, 200].contains(&games_in(&entry.path())));
    }
}

#[test]
fn a_save_that_would_lose_something_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.json");
    let refusal = |path: &Path| trained(1).save(path).unwrap_err().to_string();

    Matchboxes::menace().save(&path).unwrap();
    assert!(refusal(&path).contains("for TicTacToe, so it was left alone"));
    let later = r#"{"format": "matchbox-lab machine", "version": 2, "game": "Stones"}"#;
    fs::write(&path, later).unwrap();
    assert!(refusal(&path).contains("left alone"));
    assert_eq!(fs::read_to_string(&path).unwrap(), later);
    assert!(refusal(folder.path()).contains("left alone"));
    assert!(refusal(Path::new("")).contains("not a file's name"));

    fs::write(&path, "").unwrap();
    trained(5).save(&path).unwrap();
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut protected = writable.clone();
    protected.set_readonly(true);
    fs::set_permissions(&path, protected).unwrap();
    assert!(refusal(&path).contains("read-only"));
    assert_eq!((games_in(&path), fs::read_dir(&folder).unwrap().count()), (5, 1));
    fs::set_permissions(&path, writable).unwrap();
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_private_file_stays_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real.json"), folder.path().join("link.json"));
    trained(1).save(&real).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&real, &link).unwrap();
    trained(2).save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(
        (games_in(&real), real.metadata().unwrap().permissions().mode() & 0o777),
        (2, 0o600)
    );
    trained(0).save(&real).unwrap();
    let backup = folder.path().join("real.earlier-1.json");
    assert_eq!(backup.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
