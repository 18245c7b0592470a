(header) @markup.heading

(title) @markup.heading

(footer) @comment

(command (header) @function.call)

(jenkins_command (header) @function.call)

(github_script (output) @markup.raw)

(gutter) @markup.quote
