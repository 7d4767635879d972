import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hitCapacity } from "../../src/prints/print";
import { toJson } from "../../src/scene/json";
import { prepare } from "../../src/shader/prepare";
import { FILE, inFragment, problemsOf } from "../support/marked-text";
import { checkPrints, probe, shaderOf } from "../support/observe";

const HELPERS = `
  var<private> state: i32;
  fn next() -> i32 { state++; return state; }
  fn bump(p: ptr<function, i32>) -> i32 { *p += 1; return 10; }
  fn twice(x: f32) -> f32 { return x * 2.0; }`;

const check = (statements: string): void => checkPrints(inFragment(statements) + HELPERS);

describe("what the statement declares or assigns", () => {
  test("shows its new value", () =>
    check(`
      var x = pos.x;  // @print x        //=> x = 4.5
      x = x * 2.0;    // @print x        //=> x = 9
      x += 1.0;       // @print (x)      //=> (x) = 10
      { let x = x + 1.0; }  // @print x  //=> x = 11`));

  test("so does a part of it", () =>
    check(`
      var v = pos.xy;      // @print v.y   //=> v.y = 6.5
      v = vec2(v.y, v.x);  // @print v.y, v[0]  //=> v.y = 4.5 | v[0] = 6.5`));

  test("so does the whole, whether or not the right side reads it", () =>
    check(`
      var v = vec2(1, 2);
      v.x = 5;        // @print v       //=> v = (5, 2)
      v.x = v.y + 1;  // @print v, v.y  //=> v = (3, 2) | v.y = 2`));

  test("a pointer stands for its target", () =>
    check(`
      var v = vec2(1, 2);
      let p = &v;               // @print p    //=> p = (1, 2)
      *p = *p * 2;              // @print p    //=> p = (2, 4)
      *p = vec2(p.x + 1);       // @print p.x  //=> p.x = 3
      p.y = (*p).y * 3;         // @print (*p).y  //=> (*p).y = 9`));

  test("a counter shows once in each pass", () =>
    check(`
      let n = 3;
      for (var i = 0; i < n; i++) {  // @print i, i * 10  //=> i = 0, 1, 2 | i * 10 = 0, 10, 20
        if i == 1 { continue; }
        let i = 7;
      }
      var j = 5;
      for (; j < 7; j++) {}  // @print j  //=> j = 5, 6`));

  test("an element is the one that was written, even if its index has moved on", () =>
    check(`
      var a = array(0, 0, 0);
      var i = 0;
      a[next()] = 7;     // @print a[next()], a  //=> a[next()] = 7 | a = [0, 7, 0]
      a[a[0]] = 2;       // @print a[a[0]]       //=> a[a[0]] = 2
      a[i] += next();    // @print a[i]          //=> a[i] = 4
      a[i] = bump(&i);   // @print a[i]          //=> a[i] = 10
      a[i] += bump(&i);  // @print a[i]          //=> ! can change the index
      a[state] += next();  // @print a[state]    //=> ! can change the index`));
});

describe("what otherwise occurs in the statement", () => {
  test("shows what the statement computed", () =>
    check(`
      var x = 3;
      x = x * x + 1;  // @print x * x, (x*x)  //=> x * x = 9 | (x*x) = 9`));

  test("a condition can be false, and shows each time that it is tested", () =>
    check(`
      var i = 0;
      if i > 0 {           // @print i > 0   //=> i > 0 = false
      } else if i == 0 {   // @print i == 0  //=> i == 0 = true
      } else if i < 0 {}   // @print i < 0   //=> i < 0 = not reached
      while i < 2 {        // @print i < 2, i  //=> i < 2 = true, true, false | i = 0, 1, 2
        i++;
      }`));

  test("the right side of && and || can be skipped", () =>
    check(`
      const OFF = false;
      const N = 0;
      let a = pos.x < 0.0 && pos.y > 1.0;  // @print pos.y     //=> pos.y = not reached
      let b = pos.x > 0.0 || N < 1;        // @print N         //=> N = not reached
      let c = pos.x > 0.0 && N < 1;        // @print N         //=> N = 0
      let d = OFF && N < 1;                // @print N < 1, N  //=> N < 1 = not reached | N = not reached
      let e = OFF && pos.x > 0.0;          // @print pos.x     //=> pos.x = not reached
      let f = !OFF && N < 1;               // @print N < 1     //=> N < 1 = true`));

  test("the first occurrence counts, and #N picks another", () =>
    check(`
      var x = 1;
      let y = x + bump(&x) + x;  // @print x, x#3  //=> x = 1 | x = 2
      x = x + 1;                 // @print x#1, x#2, x#3  //=> x = 3 | x = 2 | ! has no \`x\` number 3`));

  test("every occurrence of a call with a side effect counts, and none runs twice", () =>
    check(`
      let a = next() * 10 + next();  // @print next(), a  //=> next() = 1, 2 | a = 12
      next();                        // @print next(), state  //=> next() = 3 | state = 3`));

  test("a constant has the type of its place, and leaves its neighbours exact", () =>
    check(`
      const BIG = 16777217;
      let a = u32(pos.x) + BIG;         // @print BIG  //=> BIG = 16777217
      let b = pos.x + BIG;              // @print BIG  //=> BIG = 16777216
      let c = 16777217.0 - 16777216.0;  // @print 16777217.0, c  //=> 16777217.0 = 16777216 | c = 1
      const MASK = 0xffffffff;          // @print  //=> MASK = 4294967295`));

  test("a variable that is lent to a call shows its value beforehand", () =>
    check(`
      var x = 1;
      bump(&x);  // @print x  //=> x = 1
      // @print x  //=> x = 2`));

  test("a result that has no type name", () =>
    check(
      `let r = modf(pos.x);  // @print modf(pos.x), r.whole  //=> modf(pos.x) = {fract: 0.5, whole: 4} | r.whole = 4`,
    ));
});

describe("what does not occur in the statement", () => {
  test("shows just after", () =>
    check(`
      var x = 1;
      x = 5;           // @print x + 1  //=> x + 1 = 6
      let y = next();  // @print state, twice(pos.x)  //=> state = 1 | twice(pos.x) = 9`));

  test("or just before a statement that branches or leaves", () =>
    check(`
      var x = 1;
      if pos.x > 0.0 { x = 2; }  // @print x  //=> x = 1
      if next() < 0 {
      } else if next() > 0 {     // @print state  //=> state = 1
      }
      switch state {             // @print x  //=> x = 2
        default { x = 3; }
      }
      loop {                     // @print x  //=> x = 3
        x++;
        if x < 5 {
          continue;              // @print x  //=> x = 4
        }
        break;                   // @print x  //=> x = 5
      }
      discard;                   // @print x  //=> x = 5`));

  test("is refused if it has a side effect", () =>
    check(`
      var x = 1;  // @print next(), bump(&x), x  //=> x = 1 | ! \`next()\` has a side effect | ! \`bump(&x)\` has a side effect
      // @print state  //=> state = 0`));
});

describe("where an annotation belongs", () => {
  test("on its own line, at that point", () =>
    check(`
      var x = 1;
      // @print x  //=> x = 1
      x = 2;
      if x > 5 {
        // @print x  //=> x = not reached
      }
      // @print later  //=> ! \`later\` is not declared
      let later = 3;`));

  test("to the innermost statement that spans its line", () =>
    check(`
      var x = 1;
      x = max(
        x + 1,  // @print x + 1, x  //=> x + 1 = 2 | x = 2
        // @print x - 1  //=> x - 1 = 0
        x - 1);`));

  test("to the last statement on its line that has the expression", () =>
    check(`var a = 1; a = 2; let b = 3;  // @print a, b, a + b  //=> a = 2 | b = 3 | a + b = 5`));

  test("beside a brace, at that point", () =>
    check(`
      var x = 1;
      if x > 5 {
      } else {      // @print x  //=> x = 1
        x = 2;
      }             // @print x  //=> x = 2
      if x > 5 {
      }             // @print x  //=> x = not reached
      else          // @print x  //=> x = 2
      {}
      switch x {
        case 1: {   // @print x  //=> x = not reached
        }
        // @print x  //=> ! between the cases
        default:    // @print x  //=> x = 2
        {}
      }`));

  test("in and after continuing", () =>
    check(`
      var i = 0;
      loop {
        if i == 2 { break; }
        if i == 0 { continue; }
        let skipped = 1;
        continuing {  // @print i, skipped  //=> i = 0, 1 | ! can skip \`skipped\`
          i++;
        }             // @print i  //=> i = 1, 2
      }
      loop {
        continuing {
          i++;
          break if i > 3;  // @print i > 3, i + 1  //=> i > 3 = false, true | i + 1 = 4, 5
          // @print i  //=> ! Nothing may follow
        }
      }`));

  test("in a function on one line", () =>
    checkPrints(`
      fn f(x: f32) -> f32 { let y = x * 2.0; return y; }  // @print x, y  //=> x = 1 | y = 2
      ${inFragment("_ = f(1);")}`));
});

describe("a bare @print", () => {
  test("prints what is declared, assigned, tested or returned", () =>
    checkPrints(`
      const K = 2;                 // @print  //=> K = 2
      override gain = 1.5;         // @print  //=> gain = 1.5
      var<private> total = 7;      // @print  //=> total = 7
      fn f(a: i32, p: ptr<function, i32>) -> i32 {  // @print  //=> a = 2 | p = 4
        return a + *p;             // @print  //=> a + *p = 6
      }
      ${inFragment(`
        var x = 3;                 // @print  //=> x = 3
        x++;                       // @print  //=> x = 4
        total = f(K, &x);          // @print  //=> total = 6
        if x > 9 {}                // @print  //=> x > 9 = false
        while x < 5 { x++; }       // @print  //=> x < 5 = true, false
        switch x + 1 { default {} }         // @print  //=> x + 1 = 6
        for (var i = 0; i < 2; i++) {}      // @print  //=> i = 0, 1`)}`));

  test("warns where there is no such value", () =>
    check(`
      // @print  //=> ! Nothing on this line
      loop {     // @print  //=> ! Nothing on this line
        break;   // @print  //=> ! Nothing on this line
      }`));
});

describe("a bad print", () => {
  test("is a warning, and the others still run", () =>
    check(`
      let a = 1;  // @print nope, a, a +  //=> a = 1 | ! \`nope\` is not declared | ! not a WGSL expression
      let b = 2;  // @print b; let c = 3  //=> ! not a WGSL expression
      let d = 4;  // @print d;            //=> d = 4
      let e = 5;  // @print f16(e), 1e40  //=> ! enable f16 | ! does not fit`));

  test("cannot make a function call itself", () =>
    checkPrints(`
      fn f() -> i32 {
        return 1;  // @print f(), g()  //=> g() = 2 | ! would make \`f\` call itself
      }
      fn g() -> i32 {
        return 2;  // @print f()  //=> ! would make \`g\` call itself
      }
      ${inFragment("_ = f();")}`));

  test("cannot stop the picture by naming what is not supplied", () =>
    checkPrints(`
      @group(0) @binding(0) var<uniform> data: array<vec4f, 5000>;
      @group(0) @binding(1) var image: texture_2d<f32>;  // @print  //=> ! cannot be printed
      var<workgroup> tile: f32;
      ${inFragment(`
        // @print data[0], tile, pos.x  //=> pos.x = 4.5 | ! 64 KiB | ! in workgroup memory`)}`));

  test("in a function that nothing calls says so", () =>
    checkPrints(`
      fn unused() { let a = 1; }  // @print a  //=> a = not reached | ! never calls \`unused\`
      ${inFragment("")}`));
});

describe("a print from outside the file", () => {
  const text = inFragment("var x = 2;\nx = x * 3; // @print x\n");

  test("acts as an annotation at the end of its line, in source order", () => {
    const extraPrints = [
      { line: 4, expression: "x + 1 // and a comment" },
      { line: 3, expression: "x * 3, x#2" },
      { line: 2, expression: "" },
    ];
    const shader = shaderOf(text, { extraPrints });
    const hits = probe(shader).prints.map(({ values }) => values.flat());
    expect(shader.prints.map(({ line, expression }, i) => [line, expression, ...hits[i]])).toEqual([
      [2, "x", 2],
      [3, "x", 6],
      [3, "x * 3", 6],
      [3, "x", 2],
      [4, "x + 1", 7],
    ]);
  });

  test.each([0, -1, 8, 2.5, NaN])("is an error at line %s", (line) => {
    const prepared = prepare({ file: FILE, text, extraPrints: [{ line, expression: "x" }] });
    expect(problemsOf(prepared)).toEqual([
      `1:1 error: There is no line ${line} to print at: the file ends at line 7.`,
    ]);
    expect(prepared.shader).toBeUndefined();
  });
});

test("hits past the capacity are counted and dropped", () => {
  const shader = shaderOf(
    inFragment(
      "for (var i = 0; i < 5000; i++) { // @print\n let a = array<i32, 32>(); // @print\n}",
    ),
  );
  const { prints } = probe(shader);
  expect(prints.map(({ values }) => values.length)).toEqual([4096, 2048]);
  expect(prints.map(({ values, dropped }) => values.length + dropped)).toEqual([5000, 5000]);
  expect(prints[0].values.at(-1)).toEqual([hitCapacity(shader.prints[0].type) - 1]);
});

const casesFolder = new URL("../cases/", import.meta.url);
const expected = JSON.parse(readFileSync(new URL("expected.json", casesFolder), "utf8"));

test.each(expected.print)("$file prints its known values", ({ file, args, color, prints }) => {
  const settings = args.filter((_: string, index: number) => args[index - 1] === "--set");
  const shader = shaderOf(readFileSync(new URL(file, casesFolder), "utf8"), { settings });
  const report = probe(shader);
  expect(report.color).toEqual(color);
  expect(
    shader.prints.map(({ line, type }, index) => ({
      line,
      hits: report.prints[index].values.map((flat) => toJson(type, flat)),
    })),
  ).toEqual(prints);
});
