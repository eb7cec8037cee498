//! Files that are each just past one of the readers' limits, and as dear to
//! refuse as could be thought of.

type Maker = fn() -> String;

fn list(item: &str, count: usize) -> String {
    vec![item; count].join(",")
}

fn map(inside: &str) -> String {
    format!("<map tilewidth='1' tileheight='1'>{inside}</map>")
}

fn scene(shape: &str, count: usize) -> String {
    format!(
        r#"{{"bodies":[{}]}}"#,
        list(&format!(r#"{{"shape":{shape}}}"#), count)
    )
}

/// Words that the refusal has to hold, and the file's text.
pub fn oversized_files() -> impl Iterator<Item = (&'static str, String)> {
    let makers: [(&str, Maker); _] = [
        ("units of markup", || {
            format!("[{}]", list("[[[1]]]", 800_000))
        }),
        ("units of markup", || map(&"<a/> ".repeat(2_500_000))),
        ("units of markup", || {
            map(&"<a a='' b='' c='' d='' e='' f=''/>".repeat(700_000))
        }),
        ("levels of nesting", || "[".repeat(1_000_000)),
        ("levels of nesting", || map(&"<group>".repeat(1_000_000))),
        ("200000 bodies", || scene(r#"{"circle":1}"#, 550_000)),
        ("200000 markers", || {
            format!(r#"{{"bodies":[],"markers":[{}]}}"#, list("{}", 990_000))
        }),
        ("100000 objects", || {
            map(&format!(
                "<objectgroup>{}</objectgroup>",
                "<object/>".repeat(2_400_000)
            ))
        }),
        ("100000 objects", || {
            format!(
                r#"{{"tilewidth":1,"tileheight":1,"layers":[{{"objects":[{}]}}]}}"#,
                list(r#"{"x":1}"#, 990_000)
            )
        }),
        ("limit is 100000", || {
            scene(&format!(r#"{{"polygon":[{}]}}"#, list("[1,2]", 100_001)), 1)
        }),
        ("points in the shapes", || {
            scene(r#"{"regular":{"sides":100000,"radius":1e9}}"#, 50)
        }),
        ("points in the shapes", || {
            scene(r#"{"ellipse":[1,2]}"#, 190_000)
        }),
        ("names and properties", || {
            let property = format!(
                "<properties><property name='a' value='{}'/></properties>",
                "a".repeat(50_000)
            );
            map(&format!(
                "<objectgroup>{property}{}</objectgroup>",
                "<object/>".repeat(99_000)
            ))
        }),
        ("points in the shapes", || {
            map(&format!(
                "<objectgroup>{}</objectgroup>",
                "<object width='90' height='70'><ellipse/></object>".repeat(99_000)
            ))
        }),
        ("67108864 cells", || {
            let chunks = [0, 65_000]
                .map(|at| format!("<chunk x='{at}' y='{at}' width='1' height='1'>1</chunk>"))
                .concat();
            map(&format!(
                "<tileset firstgid='1' tilewidth='1' tileheight='1'/><layer name='walls'><data encoding='csv'>{chunks}</data></layer>"
            ))
        }),
        ("kinds of tile", || {
            let codes: Vec<String> = (1..=1_000_000).map(|code| code.to_string()).collect();
            map(&format!(
                "<tileset firstgid='1' tilewidth='1' tileheight='1'/>\
                 <layer name='walls' width='1000' height='1000'><data encoding='csv'>{}</data></layer>",
                codes.join(",")
            ))
        }),
        ("10000 maps", || {
            format!(r#"{{"maps":[{}]}}"#, list(r#"{"fileName":"a"}"#, 900_000))
        }),
        ("limit of 1e12", || scene(r#"{"circle":1e13}"#, 1)),
        ("67108864 cells", || {
            scene(
                r#"{"grid":{"size":[65535,65535],"cell_size":[1,1],"cells":[1]}}"#,
                1,
            )
        }),
        ("67108864 cells", || {
            let cells = list("1", 4096 * 4096);
            map(&format!(
                "<layer name='walls' width='4096' height='4096'><data encoding='csv'>{cells}</data></layer>\
                 <layer width='8192' height='8192'><data encoding='csv'>1</data></layer>"
            ))
        }),
        ("67108864 cells", || {
            let layer = r#"{"__type":"IntGrid","__cWid":60000,"__cHei":60000}"#;
            format!(
                r#"{{"jsonVersion":"1.5","defs":{{}},"levels":[{{"layerInstances":[{layer}]}}]}}"#
            )
        }),
    ];
    makers.into_iter().map(|(words, make)| (words, make()))
}
