// Compiles Python modules with Brython's own compiler: node precompile.cjs BRYTHON_JS
// Reads [[name, source, isPackage], ...] and prints one piece of JavaScript for each, as JSON.
// This leans on Brython's internals, which is why its version is pinned.
const fs = require("fs");

globalThis.self = globalThis;
globalThis.addEventListener = () => {};
const $B = (globalThis.$B = require(fs.realpathSync(process.argv[2])).__BRYTHON__);
$B.$options = $B.parse_options();

function compile([name, src, isPackage]) {
  // Brython numbers its variables from a random start. From zero, the output is the same on every
  // machine, and so is the name that is hashed from it.
  let serial = 0;
  $B.UUID = () => serial++;
  const filename = `VFS.${name}${isPackage ? "/__init__" : ""}.py`;
  const scope = "locals_" + $B.scope_name(name);
  $B.url2name[filename] = name;
  $B.file_cache[filename] = src;
  const code = $B.py2js({ src, filename, imported: true }, name, name).to_js().replace(/^ +/gm, "");
  return (
    `__BRYTHON__.built["${name}"] = function () {\n${code}\nreturn ${scope}};\n` +
    `__BRYTHON__.precompiled["${name}"] = '${scope} = __BRYTHON__.built["${name}"]();';\n`
  );
}

process.stdout.write(JSON.stringify(JSON.parse(fs.readFileSync(0, "utf8")).map(compile)));
