//! Tiled's projects, lists, missing files and oblique maps.

use hairline::Rect;
use hairline_oracle::random::Rng;
use hairline_scene::{DiagnosticKind, Loader};

use crate::{assert_refused, boxes, is_solid, kinds, layer, load, map, property, read, row, solid};

const PROJECT: &str = r#"{"folders": ["."], "propertyTypes": [
    {"name": "Size", "type": "enum", "values": ["small"]},
    {"name": "Physics", "type": "class", "members": [
        {"name": "mass", "type": "float", "value": 1}, {"name": "drag", "type": "float", "value": 2}]},
    {"name": "Rock", "type": "class", "members": [
        {"name": "solid", "type": "bool", "value": true},
        {"name": "body", "type": "class", "propertyType": "Physics", "value": {"mass": 5}}]}]}"#;

fn with_project(project: &str, map: &str) -> Result<hairline_scene::Scene, hairline_scene::Error> {
    let types = b"<objecttypes><objecttype name='Rock'><property name='solid' default='true'/></objecttype></objecttypes>";
    load(
        Loader::new().project("p"),
        &[
            ("a.tmx", map.as_bytes()),
            ("p", project.as_bytes()),
            ("types.xml", types),
        ],
    )
}

#[test]
fn a_class_gives_its_defaults_to_objects_tiles_layers_and_tilesets() {
    let tiles = format!(
        "<tile id='0' type='Rock'/><tile id='1' type='Rock'>{}</tile>",
        property("solid", "false")
    );
    let layers = [
        boxes("a", &["type='Rock'", "type='Sign'"]),
        layer("b", "00123"),
        layer("c", "000003").replace("<layer", "<layer class='Rock'"),
    ];
    assert_eq!(
        row(&with_project(PROJECT, &map(&tiles, &layers.concat())).unwrap()),
        "#.#..#"
    );
    let of_tileset = map("", &layer("a", "01")).replace("<tileset", "<tileset class='Rock'");
    assert_eq!(row(&with_project(PROJECT, &of_tileset).unwrap()), ".#....");
}

#[test]
fn the_members_of_a_class_property_have_defaults_too() {
    let object = format!(
        "<objectgroup><object type='Rock' width='1' height='1'><properties>\
         <property name='wheel' type='class' propertytype='Physics'>{}</property></properties></object></objectgroup>",
        property("drag", "9")
    );
    let scene = with_project(PROJECT, &map("", &object)).unwrap();
    let properties = scene.entries[0].label.properties.iter();
    let found: Vec<String> = properties
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    assert_eq!(
        found,
        [
            "body.drag=2",
            "body.mass=5",
            "solid=true",
            "wheel.drag=9",
            "wheel.mass=1"
        ]
    );
}

#[test]
fn old_object_types_serve_as_a_project_and_other_files_do_not() {
    let text = map("", &boxes("a", &["", "type='Rock'"]));
    for project in [
        r#"{"folders": [], "objectTypesFile": "types.xml"}"#,
        r#"[{"name": "Rock", "properties": [{"name": "solid", "type": "bool", "value": true}]}]"#,
    ] {
        assert_eq!(row(&with_project(project, &text).unwrap()), ".#....");
    }
    assert_refused(
        with_project(&text, &text),
        "p:1:1: this is not a Tiled project",
    );
    assert_refused(
        with_project(
            &PROJECT.replace("\"Physics\", \"value", "\"Rock\", \"value"),
            &text,
        ),
        "is a member of itself",
    );
}

#[test]
fn a_list_is_the_same_from_xml_and_from_json() {
    let xml = map(
        "",
        &format!(
            "<objectgroup><object width='16' height='16'><properties><property name='list' type='list'>\
             <item value='a, \"b\"'/><item type='int' value='3'/><item type='list'><item value='c'/></item>\
             <item type='class'>{}</item></property></properties></object></objectgroup>",
            property("d", "e")
        ),
    );
    let json = r#"{"tilewidth": 16, "tileheight": 16, "layers": [{"type": "objectgroup", "objects": [
        {"width": 16, "height": 16, "properties": [{"name": "list", "type": "list", "value": [
            {"type": "string", "value": "a, \"b\""}, {"type": "int", "value": 3},
            {"type": "list", "value": [{"type": "string", "value": "c"}]},
            {"type": "class", "value": {"d": "e"}}]}]}]}]}"#;
    for text in [&xml, json] {
        let scene = read(solid("property=list:3"), text);
        assert_eq!(
            scene.entries[0].label.properties["list"],
            r#"["a, \"b\"","3",["c"],{"d":"e"}]"#
        );
        assert_eq!(row(&read(solid("property=list:a"), text)), "......");
    }
}

#[test]
fn a_missing_file_is_fatal_only_if_something_that_collides_needs_it() {
    let gone = "<tileset firstgid='5' source='gone.tsx'/>";
    let with = |loader, layers: &[String]| {
        load(loader, &[("a.tmx", map("", &layers.concat()).as_bytes())])
    };
    for needless in [
        gone.to_owned() + &layer("flowers", "05"),
        boxes("props", &["template='gone.tx'"]),
    ] {
        let layers = [needless, layer("collision", "1")];
        let scene = with(Loader::new(), &layers).unwrap();
        assert_eq!(
            (&*row(&scene), kinds(&scene)),
            ("#.....", vec![DiagnosticKind::MissingFile])
        );
        assert_refused(
            with(solid("not layer=art"), &layers),
            "of a.tmx: cannot read the file",
        );
        // It may well have held the walls.
        assert_refused(
            with(Loader::new(), &layers[..1]),
            "of a.tmx: cannot read the file",
        );
    }
}

#[test]
fn an_oblique_map_shears_its_cells_and_objects_but_not_its_images() {
    let oblique = |skew: [i32; 2], tiles: &str, layers: &str| {
        let attributes = format!(
            "<map orientation='oblique' skewx='{}' skewy='{}'",
            skew[0], skew[1]
        );
        Loader::new().load_bytes(
            map(tiles, layers)
                .replacen("<map", &attributes, 1)
                .as_bytes(),
        )
    };
    let rng = &mut Rng::with_seed(1);
    for _ in 0..60 {
        let skew = [rng.i32(-20..=15), rng.i32(-12..=15)];
        let cells = oblique(skew, "", &layer("walls", "1011 0110 1101")).unwrap();
        let object = oblique(skew, "", &boxes("walls", &[""])).unwrap();
        for (place, cell) in "101101101101".chars().enumerate() {
            for inset in [[0.1, 0.1], [0.9, 0.1], [0.1, 0.9], [0.9, 0.9]] {
                let [x, y] = [(place % 4) as f32 + inset[0], (place / 4) as f32 + inset[1]];
                let point = [16.0 * x + skew[0] as f32 * y, 16.0 * y + skew[1] as f32 * x];
                assert_eq!(is_solid(&cells, point), cell == '1', "{skew:?}");
                assert_eq!(is_solid(&object, point), place == 0, "{skew:?}");
            }
        }
    }

    // An image stands on its cell's bottom left corner, which for cell (1, 1)
    // is (16 + 2·5, 32 + 3).
    let tile =
        "<tile id='0'><objectgroup><object y='12' width='4' height='4'/></objectgroup></tile>";
    let scene = oblique([5, 3], tile, &layer("a", "00 01")).unwrap();
    let parts = scene.entries[0].body.shape().parts();
    assert!(
        parts[0].points.contains(&[26.0, 35.0].into())
            && parts[0].points.contains(&[30.0, 31.0].into())
    );
    assert_refused(oblique([16, 16], "", ""), "no area");
}

#[test]
fn a_polygon_that_crosses_itself_keeps_what_it_winds_round() {
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let ring: Vec<[i32; 2]> = (0..rng.usize(4..12))
            .map(|_| [4 * rng.i32(0..16), 4 * rng.i32(0..16)])
            .collect();
        let points: Vec<String> = ring.iter().map(|[x, y]| format!("{x},{y}")).collect();
        let object = format!(
            "<objectgroup name='walls'><object><polygon points='{}'/></object></objectgroup>",
            points.join(" ")
        );
        let scene = read(Loader::new(), &map("", &object));
        for _ in 0..50 {
            let [x, y] = [rng.f32() * 60.0, rng.f32() * 60.0];
            let mut winding = 0;
            let mut is_near_an_edge = false;
            for (a, b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let [[ax, ay], [bx, by]] = [a, b].map(|point| point.map(|value| value as f32));
                let cross = (bx - ax) * (y - ay) - (by - ay) * (x - ax);
                is_near_an_edge |= cross.abs() < 0.05 * (bx - ax).hypot(by - ay);
                winding += i32::from(ay <= y && y < by && cross > 0.0)
                    - i32::from(by <= y && y < ay && cross < 0.0);
            }
            assert!(
                is_near_an_edge || is_solid(&scene, [x, y]) == (winding != 0),
                "{ring:?} at ({x}, {y})"
            );
        }
    }
}

#[test]
fn a_class_gives_its_defaults_only_to_what_it_is_for() {
    let project = PROJECT.replace(
        r#""name": "Rock","#,
        r#""name": "Rock", "useAs": ["tile"],"#,
    );
    let layers = boxes("a", &["type='Rock'"]) + &layer("b", "01");
    let text = map("<tile id='0' type='Rock'/>", &layers);
    assert_eq!(row(&with_project(&project, &text).unwrap()), ".#....");

    let without = read(Loader::new(), &text);
    assert!(without.warnings[0].contains("give the Tiled project"));
}

#[test]
fn a_class_value_replaces_the_one_that_it_inherits_whole() {
    let object = format!(
        "<objectgroup><object type='Rock' width='1' height='1'><properties>\
         <property name='body' type='class' propertytype='Physics'>{}</property></properties></object></objectgroup>",
        property("drag", "9")
    );
    let scene = with_project(PROJECT, &map("", &object)).unwrap();
    assert_eq!(scene.entries[0].label.properties["body.mass"], "1");
}

#[test]
fn an_object_or_the_layer_of_a_tiles_shapes_can_turn_them_off() {
    let shape = format!(
        "<object width='16' height='16'>{}</object>",
        property("solid", "true")
    );
    let off = property("solid", "false");
    let tiles = format!(
        "<tile id='0'><objectgroup>{shape}</objectgroup></tile>\
         <tile id='1'><objectgroup>{off}<object width='16' height='16'/></objectgroup></tile>"
    );
    let objects = format!(
        "<objectgroup><object gid='1' y='16'/><object gid='1' x='16' y='16'>{off}</object></objectgroup>"
    );
    let text = map(&tiles, &(objects + &layer("a", "002")));
    assert_eq!(row(&read(Loader::new(), &text)), "#.....");
}

#[test]
fn a_shaped_tile_whose_image_has_no_size_is_reported() {
    let kinds_with = |size| {
        let tile = format!(
            "<tile id='0'><image source='a.png' {size}/><objectgroup><object width='4' height='4'/></objectgroup></tile>"
        );
        kinds(&read(Loader::new(), &map(&tile, &layer("a", "1"))))
    };
    assert_eq!(kinds_with(""), [DiagnosticKind::UnknownTileSize]);
    assert_eq!(kinds_with("width='8' height='8'"), []);
}

#[test]
fn an_old_layer_can_be_moved_by_whole_cells() {
    let moved = layer("walls", "1").replace("<layer", "<layer x='2'");
    assert_eq!(row(&read(Loader::new(), &map("", &moved))), "..#...");
}

#[test]
fn a_world_lists_its_maps_and_tells_those_of_one_name_apart() {
    let world = br#"{"maps": [{"fileName": "a/room.tmx", "x": 5, "width": 30, "height": 20}, {"fileName": "b/room.tmx", "x": 35}]}"#;
    let room = map("", "").replace("<map", "<map width='3' height='2'");
    let files = [
        ("w/w.world", &world[..]),
        ("w/a/room.tmx", room.as_bytes()),
        ("w/b/room.tmx", room.as_bytes()),
    ];
    let levels = load(Loader::new(), &files).unwrap().levels;
    assert_eq!(
        (&*levels[0].name, levels[0].bounds),
        ("a/room", Rect::new(5.0, 0.0, 30.0, 20.0))
    );
    assert_eq!(
        (&*levels[1].name, levels[1].bounds),
        ("b/room", Rect::new(35.0, 0.0, 48.0, 32.0))
    );
    assert_eq!(
        load(Loader::new().level("b/room"), &files).unwrap().levels,
        levels[1..]
    );
}

#[test]
fn a_pattern_passes_over_the_files_that_other_programs_keep_beside_a_map() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write(
        "w.world",
        r#"{"patterns": [{"regexp": "m_(\\d+)_(\\d+)\\.tmx", "multiplierX": 16}]}"#,
    );
    write("m_1_0.tmx", &map("", &layer("walls", "1")));
    write("._m_1_0.tmx", "\0");
    write("m_1_0.tmx.meta", "fileFormatVersion: 2");
    assert_eq!(
        row(&Loader::new().load(folder.path().join("w.world")).unwrap()),
        ".#...."
    );
}

#[test]
fn a_file_of_another_kind_is_told_what_it_is() {
    for (bytes, words) in [
        (PROJECT.as_bytes(), "this is a Tiled project"),
        (br#"{"frames": {}}"#, "this is an atlas"),
        (b"\x89PNG\r\n", "this is an image"),
    ] {
        assert_refused(Loader::new().load_bytes(bytes), words);
    }
}

#[test]
fn a_missing_template_of_one_tiles_shape_spoils_only_that_tile() {
    let tiles = "<tile id='1'><objectgroup><object template='gone.tx'/></objectgroup></tile>";
    let load_cells = |cells| {
        let text = map(tiles, &layer("walls", cells));
        load(Loader::new(), &[("a.tmx", text.as_bytes())])
    };
    assert_eq!(
        kinds(&load_cells("1").unwrap()),
        [DiagnosticKind::MissingFile]
    );
    assert_refused(load_cells("12"), "gone.tx");
}
