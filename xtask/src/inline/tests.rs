//! Cases that the library's own IR may lack. The offload tests run the translation of that.

use super::cpp::Source;
use super::ir::Module;

fn translated(ir: &str, symbol: &str) -> Result<String, String> {
    let text = format!("\n{ir}");
    let source = Source::new(Module::parse(&text), &["__llvm_ctpop("]);
    source.translate(symbol).map(|it| it.text).map_err(|error| format!("{error:#}"))
}

#[test]
fn values_that_change_places_in_a_loop_do_so_at_once() {
    let ir = "define i32 @swap(i32 %x, i32 %y) {\nentry:\n  br label %turn\n\n\
        turn:\n  %a = phi i32 [ %x, %entry ], [ %b, %turn ]\n  \
        %b = phi i32 [ %y, %entry ], [ %a, %turn ]\n  %less = icmp ult i32 %a, %b\n  \
        br i1 %less, label %turn, label %end\n\nend:\n  ret i32 %a\n}\n";
    let text = translated(ir, "swap").unwrap();
    assert!(text.contains("auto __t1 = __va; __va = __vb; __vb = __t1;"), "{text}");
    assert!(text.contains("for (;;)"), "{text}");
}

#[test]
fn a_loop_stays_rolled_only_if_its_source_says_so() {
    for (note, is_rolled) in [("unroll.disable", true), ("mustprogress", false)] {
        let ir = format!(
            "define void @f(i1 %c) {{\nentry:\n  br label %turn\n\n\
             turn:\n  br i1 %c, label %turn, label %end, !llvm.loop !1\n\nend:\n  ret void\n}}\n\
             !1 = distinct !{{!1, !2}}\n!2 = !{{!\"llvm.loop.{note}\"}}\n"
        );
        assert_eq!(translated(&ir, "f").unwrap().contains("#pragma unroll 1"), is_rolled);
    }
}

#[test]
fn a_cycle_with_two_ways_in_is_left_to_goto() {
    let ir = "define void @both(i1 %c) {\nentry:\n  br i1 %c, label %left, label %right\n\n\
        left:\n  br label %right\n\nright:\n  br i1 %c, label %left, label %end\n\n\
        end:\n  ret void\n}\n";
    let text = translated(ir, "both").unwrap();
    assert!(!text.contains("for (;;)") && text.matches("goto __block1;").count() == 2, "{text}");
}

#[test]
fn an_intrinsic_is_refused_by_name_unless_the_support_headers_have_it() {
    let calling = |name: &str| {
        let call = format!("%r = call i32 @llvm.{name}.i32(i32 %x)");
        translated(&format!("define i32 @f(i32 %x) {{\n  {call}\n  ret i32 %r\n}}\n"), "f")
    };
    assert!(calling("ctpop").unwrap().contains("__vr = __llvm_ctpop(__vx);"));
    assert_eq!(calling("bitreverse").unwrap_err(), "it uses `bitreverse`");
}

#[test]
fn a_table_keeps_its_padding_and_its_addresses() {
    let ir = "@word = constant [3 x i8] c\"hi\\00\", align 1\n\
        @row = constant { i8, i32, ptr } { i8 1, i32 2, ptr @word }, align 8\n";
    let text = translated(ir, "row").unwrap();
    assert!(text.contains("__g_word[1] = {0x6968};"), "{text}");
    assert!(text.contains("{0x200000001, __address(__g_word) + 0};"), "{text}");
}
