/**
 * @file The shape of a log: CI sections, commands, headings and blocks.
 *
 * Every token is one or more whole lines, or empty, and comes from src/scanner.c.
 * The scanner ends every section that it opens, so any input parses.
 */

// In the order of `enum Token` in src/markers.h.
const SECTIONS = [
  "github_job",
  "github_named_step",
  "github_step",
  "github_script",
  "github_group",
  "github_annotations",
  "gitlab_section",
  "azure_step",
  "buildkite_group",
  "teamcity_block",
  "travis_fold",
  "travis_step",
  "jenkins_stage",
  "jenkins_block",
  "jenkins_command",
  "pkgeval_phase",
  "command",
  "buildkit_step",
  "heading",
];

// These start with an empty token: their first line also belongs to a child.
const HEADERLESS = ["github_job", "github_named_step", "github_step"];

const TITLES = {
  gitlab_section: ($) => [optional($._title_gap), optional($.title)],
  travis_step: ($) => [optional($.title)],
};

const section = (name) => ($) => {
  const start = $[`_${name}_start`];
  return seq(
    HEADERLESS.includes(name) ? start : alias(start, $.header),
    ...(TITLES[name]?.($) ?? []),
    repeat($._item),
    choice($.footer, $._end),
  );
};

module.exports = grammar({
  name: "log",

  extras: () => [],

  externals: ($) => [
    ...SECTIONS.map((name) => $[`_${name}_start`]),
    $.title,
    $._title_gap,
    $.footer,
    $._end,
    $._text,
    $.indented,
    $.gutter,
    $.diff,
    $._probe,
    $._eof,
  ],

  supertypes: ($) => [$._section],

  rules: {
    log: ($) => seq(repeat($._item), $._eof),

    _item: ($) => choice($._section, $.output, $._probe),

    _section: ($) => choice(...SECTIONS.map((name) => $[name])),

    // One node for all that lies between markers, so that a walk over sections never meets a block.
    output: ($) => prec.right(repeat1(choice($._text, $.indented, $.gutter, $.diff))),

    ...Object.fromEntries(SECTIONS.map((name) => [name, section(name)])),
  },
});
