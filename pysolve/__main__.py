from pysolve.cli.main import main

raise SystemExit(main())
