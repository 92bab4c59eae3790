use super::*;
use crate::app::Viewer;
use crate::authoring::starter;

#[test]
fn a_dragged_box_changes_its_line_alone_and_an_edit_is_followed() {
    let mut player = Player::with_files(&[]);
    let (folder, mut canvas) = (player.home.path().to_owned(), Canvas::new(320, 240));
    starter::files("hero")
        .unwrap()
        .iter()
        .filter(|(name, _)| !name.starts_with("tests"))
        .for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes).unwrap());
    let actions = |corners: &str| {
        format!(
            "[Begin Action 5]\r\nClsn2Default: 1\r\n Clsn2[0] = {corners} ; body\r\n-1,0, 0,0, 2\r\n-1,0, 0,0, 3\r\n"
        )
    };
    std::fs::write(folder.join("hero.air"), actions("20,0,  -20,-80")).unwrap();
    let viewer = Viewer::new(player.stack.shell.game.character(&folder).unwrap(), 5).unwrap();
    player.stack = Stack::new(player.stack.shell, Box::new(viewer));
    player.hold(KeyCode::ArrowRight, 20);
    player.stack.draw(&mut canvas);
    for (x, is_down) in [(0.55, true), (0.55 + 10.0 / 320.0, false)] {
        player.stack.controls.point([x, 0.5]);
        player.stack.controls.click(is_down);
    }
    player.wait(1);
    assert_eq!(std::fs::read_to_string(folder.join("hero.air")).unwrap(), actions("30,0,  -10,-80"));
    player.stack.controls.report(Event::Text('z'));
    player.wait(1);
    assert_eq!(std::fs::read_to_string(folder.join("hero.air")).unwrap(), actions("20,0,  -20,-80"));

    std::fs::write(folder.join("hero.air"), actions("1,1,1,1").replace(": 1", ": 22")).unwrap();
    player.wait(30);
    assert!(player.stack.shell.notices.latest().contains("promises 22 boxes"));
}
