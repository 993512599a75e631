/* The agent files that are compiled in. agent_file_presets() lists them. */
#ifndef KUMITE_PRESETS_H
#define KUMITE_PRESETS_H

/* The text of a preset, named in any letter case, or nullptr. */
const char *preset_text(const char *game_name, const char *name);

bool presets_exist(const char *game_name);

#endif
