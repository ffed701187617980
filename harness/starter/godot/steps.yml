
      # Goldens hold for one version of the engine. When you change it at home, change it in these
      # two steps.
      - uses: actions/cache/restore@v4
        id: engine
        with:
          path: /opt/godot
          key: godot-@version@-stable

      - name: Fetch Godot
        env:
          VERSION: "@version@"
        run: |
          name=Godot_v$VERSION-stable_linux.x86_64
          apt-get install -y -qq --no-install-recommends curl libfontconfig1 unzip
          if [[ ! -x /opt/godot/$name ]]; then
            curl -fsSL -o /tmp/godot.zip "https://github.com/godotengine/godot/releases/download/$VERSION-stable/$name.zip"
            unzip -q /tmp/godot.zip -d /opt/godot
          fi
          printf 'GODOT=%s\nSUREFOOT_CACHE=/opt/imported\n' "/opt/godot/$name" >> "$GITHUB_ENV"

      - uses: actions/cache/save@v4
        if: steps.engine.outputs.cache-hit != 'true'
        with:
          path: /opt/godot
          key: ${{ steps.engine.outputs.cache-primary-key }}

      # surefoot's imported copy of the game. Only changed files are imported again.
      - uses: actions/cache/restore@v4
        id: imported
        with:
          path: /opt/imported
          key: imported-${{ steps.engine.outputs.cache-primary-key }}-${{ github.sha }}
          restore-keys: imported-${{ steps.engine.outputs.cache-primary-key }}-

      # Any command imports it. This one runs no test, so only a failed import stops the save.
      - name: Import the game
        run: |
          surefoot params > /dev/null

      - uses: actions/cache/save@v4
        if: steps.imported.outputs.cache-hit != 'true'
        with:
          path: /opt/imported
          key: ${{ steps.imported.outputs.cache-primary-key }}

