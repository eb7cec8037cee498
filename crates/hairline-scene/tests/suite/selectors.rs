//! What each selector matches.

use hairline_scene::{DiagnosticKind, Loader, Selector};

use crate::{boxes, kinds, layer, map, property, read, row, select, solid};

#[test]
fn a_selector_prints_as_it_was_written() {
    for text in [
        "tile=0-25,30",
        "name=Big door",
        "not tileset=art",
        "layer=a and not class=b and tile-shapes",
        "property=unity:layer:Ground and value=2",
    ] {
        assert_eq!(select(text).to_string(), text);
    }
    for text in [
        "",
        "walls",
        "layer=",
        "tile=a",
        "tile=5-1",
        "tile=1,",
        "not not layer=a",
        "tile-shapes and x",
        "layer=a and class=",
    ] {
        assert!(text.parse::<Selector>().is_err(), "{text}");
    }
}

#[test]
fn and_and_not_within_a_name_are_part_of_it() {
    for name in [
        "Rocks and trees",
        "not walls",
        "a and not b",
        "a and b=c",
        "a & !b, c",
        " and ",
    ] {
        assert_eq!(
            select(&format!("layer={name}")),
            Selector::Layer(name.to_owned())
        );
    }
}

#[test]
fn tiles_are_chosen_by_number_and_by_tileset() {
    let second = "<tileset firstgid='5' name='Cave' tilewidth='16' tileheight='16'/>";
    let text = map("", &(second.to_owned() + &layer("a", "123456")));
    assert_eq!(row(&read(solid("tile=2-3"), &text)), "..##..");
    assert_eq!(row(&read(solid("tileset=cave"), &text)), "....##");
    let narrow = read(solid("tileset=art and tile=0,2-9"), &text);
    assert_eq!((&*row(&narrow), kinds(&narrow)), ("#.##..", vec![]));

    let ambiguous = read(solid("tile=1"), &text);
    assert_eq!(
        (&*row(&ambiguous), kinds(&ambiguous)),
        (".#...#", vec![DiagnosticKind::AmbiguousTileset])
    );
    assert_eq!(
        ambiguous.diagnostics[0].suggestions[1],
        select("tile=1 and tileset=art")
    );
}

#[test]
fn objects_are_chosen_by_name_and_by_what_they_are_not() {
    let text = map(
        "",
        &boxes(
            "a",
            &["name='Door'", "name='door' type='open'", "type='rock'"],
        ),
    );
    assert_eq!(row(&read(solid("name=door"), &text)), "##....");
    assert_eq!(
        row(&read(solid("name=door and not class=open"), &text)),
        "#....."
    );
    assert_eq!(row(&read(solid("not name=door"), &text)), "..#...");
}

#[test]
fn a_tiles_shape_has_its_own_name_and_its_objects() {
    let shapes = "<tile id='0'><objectgroup><object name='trunk' width='16' height='16'/>\
        <object name='crown' x='16' width='16' height='16'/></objectgroup></tile>";
    let text = map(
        shapes,
        "<objectgroup><object name='oak' gid='1' y='16'/></objectgroup>",
    );
    assert_eq!(row(&read(solid("name=trunk"), &text)), "#.....");
    assert_eq!(row(&read(solid("name=oak"), &text)), "##....");
}

#[test]
fn a_propertys_name_and_value_may_both_have_colons() {
    let tiles = format!(
        "<tile id='0'>{}</tile><tile id='1'>{}</tile>",
        property("a:b", "c"),
        property("a", "b:d")
    );
    let text = map(&tiles, &layer("a", "12"));
    assert_eq!(row(&read(solid("property=a:b"), &text)), "#.....");
    assert_eq!(row(&read(solid("property=a:b:c"), &text)), "#.....");
    assert_eq!(row(&read(solid("property=a:b:d"), &text)), ".#....");
}

#[test]
fn a_closure_sees_labels_and_tiles() {
    let text = map(
        &format!("<tile id='2'>{}</tile>", property("height", "3")),
        &layer("a", "1234"),
    );
    let tall = Selector::from_fn(|thing| thing.label().property::<u32>("height") == Ok(3));
    let odd = Selector::from_fn(|thing| {
        thing.tileset() == Some("art") && thing.tile_number().is_some_and(|number| number % 2 == 1)
    });
    assert!(tall == tall.clone() && tall != odd);
    assert_eq!(
        row(&read(Loader::new().solid(tall.clone()), &text)),
        "..#..."
    );
    assert_eq!(
        row(&read(Loader::new().solid((!tall).and(!odd)), &text)),
        "#....."
    );
}

#[test]
fn a_mistyped_term_is_reported_even_after_not() {
    let text = map("", &boxes("a", &["", "type='platform'"]));
    let scene = read(solid("layer=a and not class=platfrom"), &text);
    assert_eq!(kinds(&scene), [DiagnosticKind::Unused]);
    assert_eq!(scene.diagnostics[0].subjects, [select("class=platfrom")]);
    assert!(scene.warnings[0].contains("did you mean \"class=platform\"?"));

    assert!("layer=a or layer=b".parse::<Selector>().is_err());
    assert_eq!(
        select("layer=this or that"),
        Selector::Layer("this or that".into())
    );
}

#[test]
fn each_flag_of_an_enum_is_a_value() {
    let values = ["Player", "Enemy,Player", "Enemy", "No, Player", "1,Player"];
    let mut tiles = String::new();
    for (id, value) in values.iter().enumerate() {
        tiles += &format!(
            "<tile id='{id}'>{}</tile>",
            crate::property("blocks", value)
        );
    }
    let text = map(&tiles, &layer("a", "12345"));
    assert_eq!(row(&read(solid("property=blocks:player"), &text)), "##....");
}

#[test]
fn a_hit_can_tell_a_tiles_number_and_tileset() {
    let text = map("", &layer("walls", "25"));
    let scene = read(Loader::new().with_tile_numbers(), &text);
    let entry = &scene.entries[0];
    let grid = entry.body.shape().as_grid().unwrap();
    let labels: Vec<_> = grid.cells().map(|(_, tile)| &entry.tiles[&tile]).collect();
    assert_eq!([0, 1].map(|i| labels[i].property("tile")), [Ok(1), Ok(4)]);
    assert_eq!(labels[0].properties["tileset"], "art");
}

#[test]
fn a_tag_for_only_some_tiles_of_a_grid_is_reported() {
    let text = map("", &layer("walls", "12"));
    let tagged = |selector| kinds(&read(Loader::new().with_tag(select(selector), 5), &text));
    assert_eq!(tagged("tile=1"), [DiagnosticKind::WholeGrid]);
    assert_eq!(tagged("tile=0-1"), []);
}
