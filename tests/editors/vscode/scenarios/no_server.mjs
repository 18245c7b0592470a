// Open a log where the server cannot be set up.

export default async function (code) {
  await code.open("build.log");
  return { status: await code.verdict(), message: await code.notification(/logwhy(?! is setting up)/) };
}
