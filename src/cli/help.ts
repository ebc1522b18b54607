export const HELP = `Find out whether garbage collection makes a web game stutter, and which code allocates.

Usage
  framemem profile URL       Measure a page in Chrome; write recording.json and report.html
  framemem report FILE       Write report.html from a recording, such as the HUD's download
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

Budgets, for "profile" and "report"
  --max-bytes-per-frame N    Mean bytes allocated per frame, as in 2000, 2kB or 1.5MB
  --max-p99-ms N             The time that 99% of frames stay within
  --max-frame-ms N           The time of the worst frame
  --allow-page-errors        Let a budget pass although the page threw or a script did not load

Exit codes
  0 measured and within budget, 1 over budget, 2 could not measure

"profile" needs Chrome or Chromium (CHROME_PATH chooses one) and the playwright-core package.`;
