/* Carries out intents, on the action clock. */
#include "games/base/bounds.h"
#include "games/rts/tactics/parts.h"

static void apply(Battle *battle, const Intent *intent, uint32_t subject) {
    const Action *action = &tactics_actions[intent->action];
    const Class *class = battle_class(battle, subject);
    Vitals *vitals = battle_vitals(battle, subject);
    vitals->hp = (int16_t)least(vitals->hp + action->healing, class->hp);
    vitals->mp = (int16_t)least(vitals->mp + action->mp_gain, class->mp);
    if (action->chills)
        vitals->chilled_until = (uint16_t)(battle_tick(battle) + CHILL_TICKS);
    if (intent->action == ACTION_GUARD)
        vitals->guards_until = (uint16_t)(battle_tick(battle) + GUARD_TICKS);
    if (!action->damage)
        return;
    int luck = 100 - LUCK_PERCENT + (int)random_below(&battle->luck, 2 * LUCK_PERCENT + 1);
    enum { WHOLE_HP = 100 * 100 }; /* after two percentages */
    int damage = battle_damage(battle, action, subject) * tactics_skills[intent->skill].damage_percent * luck;
    vitals->hp = (int16_t)(vitals->hp - (damage + WHOLE_HP / 2) / WHOLE_HP);
    if (vitals->hp <= 0)
        unit_remove(battle, subject);
}

/* Healing touches allies only, and damage everybody. False if nobody that it was meant for is there. */
static bool burst(Battle *battle, uint32_t id, const Intent *intent) {
    const Action *action = &tactics_actions[intent->action];
    const Stencil *blast = &battle->stencils.blast[intent->action];
    int32_t seat = battle_seat(battle, id);
    Crowd allies, enemies;
    battle_find(battle, seat, blast, action->blast, intent->aim, &allies);
    battle_find(battle, !seat, blast, action->blast, intent->aim, &enemies);
    if ((action->healing ? allies.count : enemies.count) == 0)
        return false;
    for (uint32_t i = 0; i < allies.count; i++)
        if (allies.ids[i] != id)
            apply(battle, intent, allies.ids[i]);
    for (uint32_t i = 0; !action->healing && i < enemies.count; i++)
        apply(battle, intent, enemies.ids[i]);
    return true;
}

/* False if the action lapses, because its target has fallen or left its range. */
static bool carry_out(Battle *battle, uint32_t id, Intent intent) {
    const Action *action = &tactics_actions[intent.action];
    if (action->aim == AT_UNIT) {
        intent.aim = battle_body(battle, intent.target)->cell;
        if (battle_vitals(battle, intent.target)->hp == 0 ||
            !range_covers(action->range, battle_body(battle, id)->cell, intent.aim))
            return false;
    }
    if (action->blast)
        return burst(battle, id, &intent);
    apply(battle, &intent, action->aim == AT_SELF ? id : intent.target);
    return true;
}

void combat_act(Battle *battle, uint32_t id) {
    Vitals *vitals = battle_vitals(battle, id);
    Intent intent = *battle_intent(battle, id);
    int32_t tick = battle_tick(battle);
    if (intent.action == ACTION_WAIT || vitals->ready_at > tick)
        return;
    unit_intend(battle, id, NO_INTENT);
    if (!carry_out(battle, id, intent))
        return;

    const Action *action = &tactics_actions[intent.action];
    const Skill *skill = &tactics_skills[intent.skill];
    int recovery = action->recovery * skill->recovery_percent / 100;
    vitals->ready_at = (uint16_t)(tick + (battle_is_chilled(battle, id) ? 2 * recovery : recovery));
    vitals->mp = (int16_t)(vitals->mp - action->mp * skill->mp_percent / 100);
    if (action->means == ITEM)
        vitals->items[action->item]--;
    if (intent.skill != SKILL_NONE)
        vitals->skill_ready_at = (uint16_t)(tick + SKILL_TICKS);
}
