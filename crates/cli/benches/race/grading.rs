use crate::track::race;

pub fn class() {
    let files = std::fs::read_dir("tests/class").expect("the class is there");
    let files = Vec::from_iter(files.map(|entry| entry.expect("it lists").path().display().to_string())).join(" ");
    let lines = ["", "--trust", "--threads 1"].map(|option| format!("grade {option} {files}"));
    race("A class of 30, of which 8 pass", &lines, |_, output| output.matches(": pass: ").count() == 8);
}
