import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SyntaxKind } from 'typescript/ast';
import { API, SymbolFlags, TypeFlags } from 'typescript/sync';

/** The field of each kind of node that refers to a declaration. */
const REFERENCES = {
  [SyntaxKind.TypeReference]: 'typeName',
  [SyntaxKind.ImportType]: 'qualifier',
  [SyntaxKind.TypeQuery]: 'exprName',
  [SyntaxKind.ExpressionWithTypeArguments]: 'expression',
};
const NAMED_TYPE = SymbolFlags.Interface | SymbolFlags.TypeAlias | SymbolFlags.Class;

/**
 * Reads the declarations of the package in `folder`. `exported` has what each export offers, as
 * `{ name, members }`. `hidden` names the package's own types that a member, a parameter or a result mentions, at any
 * depth, and that no export offers.
 */
export function publicTypes(folder) {
  const { name, exports } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const entries = Object.entries(exports).flatMap(([path, { types }]) =>
    types ? { specifier: join(name, path), file: join(folder, types) } : [],
  );
  const api = new API({ cwd: folder });
  try {
    const program = api.createProgram(
      entries.map(({ file }) => file),
      {},
    );
    const { checker } = program.getProject();
    const symbols = entries.map(({ file }) =>
      checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))),
    );
    return {
      exported: Object.fromEntries(
        entries.map(({ specifier }, at) => [
          specifier,
          symbols[at].map((symbol) => describe(symbol, checker)),
        ]),
      ),
      hidden: hiddenBehind(symbols.flat(), program, checker),
    };
  } finally {
    api.close();
  }
}

const originalOf = (symbol, checker) =>
  symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

function describe(symbol, checker) {
  const original = originalOf(symbol, checker);
  const type = original.flags & NAMED_TYPE ? checker.getDeclaredTypeOfSymbol(original) : undefined;
  const members =
    type?.flags & (TypeFlags.Object | TypeFlags.Intersection) ? checker.getPropertiesOfType(type) : [];
  const names = members.map(({ name }) => name);
  // The methods of a zod schema are for zod to keep.
  return { name: symbol.name, members: names.includes('_zod') ? [] : names };
}

function hiddenBehind(symbols, program, checker) {
  const isOwn = (node) => {
    const file = node.getSourceFile();
    return !program.isSourceFileFromExternalLibrary(file) && !program.isSourceFileDefaultLibrary(file);
  };
  const offered = new Set(symbols.map((symbol) => originalOf(symbol, checker)));
  const reached = new Set(offered);
  const hidden = new Set();
  // What a type extends, or is composed of, is no signature: the caller names the whole.
  const visit = (node, inSignature) => {
    const name = node[REFERENCES[node.kind]];
    const found = name && checker.getSymbolAtLocation(name);
    const symbol = found && originalOf(found, checker);
    if (symbol?.declarations.some((handle) => isOwn(handle.resolve()))) {
      reached.add(symbol);
      if (inSignature && symbol.flags & NAMED_TYPE && !offered.has(symbol)) hidden.add(symbol.name);
    }
    const declaresType = node.type && node.kind !== SyntaxKind.TypeAliasDeclaration;
    node.forEachChild((child) => visit(child, inSignature || Boolean(declaresType)));
  };
  for (const symbol of reached) for (const handle of symbol.declarations) visit(handle.resolve(), false);
  return [...hidden].sort();
}
