export const HELP = `Find out why a web game stutters, and which lines make garbage.

Usage
  framemem profile URL       Measure a page in Chrome; write recording.json and report.html
  framemem report FILE       Write report.html from a recording, the HUD's download or a DevTools trace
  framemem compare A B       Show two recordings as before and after; write comparison.html
                             (FILE, A and B may be folders that "profile" wrote)

Options
  --out DIR                  Where to write (framemem-profile, framemem-report or framemem-compare)
  -h, --help                 Show this text
  -v, --version              Show the version

Options of "profile"
  --seconds N                How long to time frames, from 1 to 600 (10)
  --warmup N                 Seconds to let the page run first (3)
  --timeout N                Seconds to wait for the page to load, draw or answer (20)
  --headed                   Show the window, so that you can play
  --click SELECTOR           Click this first, to get past a menu; repeat it for several
  --script FILE              A module that exports start(page), play(page) or both, for Playwright
  --connect URL              Attach to a running Chrome, as on a phone or in Electron; the
                             page's URL is then needed only to choose among tabs
  --library GLOB             Count these files as a library, or with !GLOB as your code; repeatable
  --insecure                 Accept an untrusted certificate from another machine

Budgets, for "profile" and "report"
  --max-bytes-per-frame N    Mean bytes allocated per frame, as in 2000, 2kB or 1.5MB
  --max-bytes-per-second N   The same per second, for a game with a fixed timestep
  --max-retained-per-second N
                             How fast what survives collections may grow
  --max-p99-ms N             The time that 99% of frames stay within
  --max-frame-ms N           The time of the worst frame
  --allow-page-errors        Let a budget pass although the page threw or a script did not load

Exit codes
  0 measured and within budget, 1 over budget, 2 could not measure

"profile" needs Chrome, Chromium or Edge (CHROME_PATH chooses one) and the playwright-core package.`;
