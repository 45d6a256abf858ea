// What every troop of capture the flag has in common: the loop that picks a task and walks to it,
// shooting, and calls for help. Include it after your beliefs and before your plans:
//
//     { include("jgomas.asl") }
//
// Names that start with jgomas_ belong to this file. docs/ctf.md describes all the others.

state(standing).
tasks([]).
current_task(nil).
fovObjects([]).
aimed("false").
medicAction(on).
fieldopsAction(on).

my_health(100).
my_ammo(100).
my_protection(25).
my_stamina(100).
my_health_threshold(50).
my_ammo_threshold(50).
my_aim_threshold(1).
my_look_threshold(1).

last_time_move(0).
last_time_look(0).
last_time_look_msg_sent(0).

jgomas_name(allied, "ALLIED").
jgomas_name(axis, "AXIS").
jgomas_name(soldier, "CLASS_SOLDIER").
jgomas_name(medic, "CLASS_MEDIC").
jgomas_name(fieldops, "CLASS_FIELDOPS").

jgomas_hooks([setup_priorities, init, update_targets, perform_look_action, get_agent_to_aim,
              perform_aim_action, perform_no_ammo_action, perform_injury_action,
              performThresholdAction, checkMedicAction, checkAmmoAction]).

jgomas_step(up, 0, -10).
jgomas_step(down, 0, 10).
jgomas_step(left, -10, 0).
jgomas_step(right, 10, 0).

jgomas_enemy_code(200) :- team("ALLIED").
jgomas_enemy_code(100) :- team("AXIS").

!jgomas_start.

/* Starting */

+!jgomas_start
    <-  !jgomas_introduce;
        !jgomas_find_gaps;
        !jgomas_hook(setup_priorities);
        .send_msg_with_conversation_id("Manager", tell, join, "INIT");
        // Teams count on this pause, in which everyone joins and hears of the objective.
        .wait(4000);
        !jgomas_hook(init);
        .wait(2000);
        +initialized_time;
        !!fsm.

// A file that leaves out its side or its class plays as the match has placed it.
+!jgomas_introduce
    :   .side(Side) & jgomas_name(Side, Team) & .class(Class) & jgomas_name(Class, Type)
    <-  if (not debug(_)) { +debug(3) };
        if (not manager(_)) { +manager("Manager") };
        if (not team(_)) { +team(Team) };
        if (not type(_)) { +type(Type) };
        .get_team(Team, TeamCode);
        .get_type(Type, TypeCode);
        +my_formattedTeam(TeamCode);
        +my_formattedType(TypeCode);
        if (Class == soldier) { +my_shot_threshold(10) } else { +my_shot_threshold(1) };
        agent_setup;
        ?my_position(X, Y, Z);
        +current_destination(pos(X, Y, Z)).

+initial_setup(Id, Map)
    <-  +assigned_id(Id);
        +battlefield(Map).

+objective_position(X, Y, Z)[source(Manager)]
    <-  -objective_position(X, Y, Z)[source(Manager)];
        +objective(X, Y, Z);
        if (team("ALLIED")) {
            !add_task(task(1000, "TASK_GET_OBJECTIVE", "Manager", pos(X, Y, Z), ""));
        } else {
            !jgomas_patrol("Manager");
        };
        -+state(standing).

/* The loop */

+!fsm
    <-  while (state(State) & State \== quit) { !jgomas_pass(State) }.

+!jgomas_pass(go_to_target)
    :   last_time_look(Then) & .time_in_millis(Now) & Now - Then <= 500
    <-  march((Then + 501) - Now);
        .time_in_millis(Later);
        -+last_time_move(Later).

+!jgomas_pass(go_to_target)
    <-  .time_in_millis(Now);
        -+last_time_look(Now);
        !look;
        !jgomas_hook(perform_look_action);
        !jgomas_hook(get_agent_to_aim);
        if (aimed("true")) {
            !jgomas_hook(perform_aim_action);
            !shot(0);
            ?current_destination(Place);
            update_destination(Place);
            -+aimed("false");
        }.

+!jgomas_pass(standing)
    <-  !jgomas_hook(update_targets);
        ?tasks(Tasks);
        if (Tasks == []) {
            .wait(100);
        } else {
            .max(Tasks, Task);
            !jgomas_take(Task);
        }.

+!jgomas_pass(target_reached)
    :   current_task(Task) & Task = task(_, Type, Agent, _, _)
    <-  !jgomas_drop(Task);
        !jgomas_arrive(Type, Agent);
        -+state(standing).

+!jgomas_pass(target_reached)
    <-  -+state(standing).

// A state of the team's own, which its plans will end.
+!jgomas_pass(_)
    <-  .wait(100).

-!jgomas_pass(State)[error_msg(Why), code_src(File), code_line(Line)]
    <-  !jgomas_complain(State, File, Line, Why);
        .wait(100);
        -+state(standing).

/* Tasks */

// Messages add tasks while the loop removes them, so the list always changes in one piece.
@jgomas_add[atomic]
+!add_task(task(Priority, Type, Agent, Place, Content))
    :   tasks(Tasks)
    <-  .delete(task(_, Type, Agent, _, _), Tasks, Others);
        -+tasks([task(Priority, Type, Agent, Place, Content) | Others]);
        if (debug(Verbosity) & Verbosity <= 1) {
            .println("new task: ", Type, " at ", Place, ", priority ", Priority);
        }.

+!add_task(task(Type, Agent, Place, Content))
    :   task_priority(Type, Priority)
    <-  !add_task(task(Priority, Type, Agent, Place, Content)).

+!add_task(task(Type, Agent, Place, Content))
    <-  !add_task(task(0, Type, Agent, Place, Content)).

@jgomas_take[atomic]
+!jgomas_take(task(Priority, Type, Agent, Place, Content))
    <-  if (current_task(task(_, "TASK_WALKING_PATH", _, _, _))
            & task_priority("TASK_WALKING_PATH", Usual) & Priority > Usual) {
            !jgomas_drop(task(_, "TASK_WALKING_PATH", _, _, _));
        };
        -+current_task(task(Priority, Type, Agent, Place, Content));
        -+current_destination(Place);
        update_destination(Place);
        -+state(go_to_target);
        if (debug(Verbosity) & Verbosity <= 2) { .println("going to ", Place, " for ", Type) }.

@jgomas_drop[atomic]
+!jgomas_drop(Task)
    :   tasks(Tasks)
    <-  .delete(Task, Tasks, Others);
        -+tasks(Others).

+!jgomas_arrive("TASK_WALKING_PATH", _)
    <-  next_path_index.

+!jgomas_arrive("TASK_PATROLLING", Agent)
    :   team("AXIS")
    <-  !jgomas_patrol(Agent).

+!jgomas_arrive("TASK_GIVE_MEDICPAKS", _)
    :   type("CLASS_MEDIC")
    <-  create_medic_pack.

+!jgomas_arrive("TASK_GIVE_AMMOPAKS", _)
    :   type("CLASS_FIELDOPS")
    <-  create_ammo_pack.

+!jgomas_arrive(_, _).

// The game leads a troop round a wall one cell at a time, and ends with a waypoint of zeros.
+path(0, 0, 0, _, _).

+path(X, Y, Z, Name, Priority)
    <-  !add_task(task(Priority, "TASK_WALKING_PATH", Name, pos(X, Y, Z), "")).

+!jgomas_patrol(Agent)
    :   objective(X, Y, Z)
    <-  if (not patrollingRadius(_)) { +patrollingRadius(64) };
        ?patrollingRadius(Side);
        !jgomas_draw(X, Z, Side, 30);
        ?newPos(NewX, NewZ);
        !add_task(task(500, "TASK_PATROLLING", Agent, pos(NewX, Y, NewZ), "")).

+!jgomas_draw(X, Z, _, 0)
    <-  -+newPos(X, Z).

+!jgomas_draw(X, Z, Side, Tries)
    <-  .random(Across);
        .random(Down);
        NewX = X + (Across - 0.5) * Side;
        NewZ = Z + (Down - 0.5) * Side;
        if (.can_reach(NewX, NewZ)) {
            -+newPos(NewX, NewZ);
        } else {
            !jgomas_draw(X, Z, Side, Tries - 1);
        }.

/* Looking and shooting */

// The answer comes later, as look_response. A team that then removes waiting_look_response may
// look again at once; any other waits out the second.
+!look
    :   waiting_look_response & last_time_look_msg_sent(Then) & .time_in_millis(Now)
        & Now - Then <= 1000.

+!look
    <-  .time_in_millis(Now);
        -+last_time_look_msg_sent(Now);
        +waiting_look_response;
        .send_msg_with_conversation_id("Manager", tell, look, "SIGHT").

+!shot(_)
    :   .ammo(0)
    <-  !jgomas_hook(perform_no_ammo_action).

+!shot(_)
    :   .ammo(Before)
    <-  .send_msg_with_conversation_id("Manager", tell, shot, "SHOT");
        .ammo(After);
        if (After < Before) {
            -+my_ammo(After);
            !!jgomas_hook(performThresholdAction);
        }.

+shooting_to_me(Damage)[source(Manager)]
    <-  -shooting_to_me(Damage)[source(Manager)];
        .health(Health);
        -+my_health(Health);
        !!jgomas_hook(perform_injury_action);
        !jgomas_hook(performThresholdAction).

+medic_pack_taken(Worth)[source(Manager)]
    <-  -medic_pack_taken(Worth)[source(Manager)];
        .health(Health);
        -+my_health(Health).

+ammo_pack_taken(Worth)[source(Manager)]
    <-  -ammo_pack_taken(Worth)[source(Manager)];
        .ammo(Ammo);
        -+my_ammo(Ammo).

/* Calls for help */

+!call_for_medic
    :   my_position(X, Y, Z) & my_health(Health)
    <-  !jgomas_call("medic_", cfm(X, Y, Z, Health), "CFM").

+!call_for_ammo
    :   my_position(X, Y, Z) & my_ammo(Ammo)
    <-  !jgomas_call("fieldops_", cfa(X, Y, Z, Ammo), "CFA").

+!call_for_backup
    :   my_position(X, Y, Z) & my_health(Health)
    <-  !jgomas_call("backup_", cfb(X, Y, Z, Health), "CFB").

+!jgomas_call(Prefix, Request, Conversation)
    :   team(Team)
    <-  .concat(Prefix, Team, Service);
        .my_team(Service, Helpers);
        .send_msg_with_conversation_id(Helpers, tell, Request, Conversation).

+cfm(X, Y, Z, Health)[source(Caller)]
    <-  !jgomas_hook(checkMedicAction);
        if (medicAction(on)) {
            !jgomas_agree(Caller, "TASK_GIVE_MEDICPAKS", pos(X, Y, Z), cfm_agree, "CFM");
        } else {
            .send_msg_with_conversation_id(Caller, tell, cfm_refuse, "CFM");
        };
        -cfm(X, Y, Z, Health)[source(Caller)].

+cfa(X, Y, Z, Ammo)[source(Caller)]
    <-  !jgomas_hook(checkAmmoAction);
        if (fieldopsAction(on)) {
            !jgomas_agree(Caller, "TASK_GIVE_AMMOPAKS", pos(X, Y, Z), cfa_agree, "CFA");
        } else {
            .send_msg_with_conversation_id(Caller, tell, cfa_refuse, "CFA");
        };
        -cfa(X, Y, Z, Ammo)[source(Caller)].

+!jgomas_agree(Caller, Type, Place, Answer, Conversation)
    <-  !add_task(task(Type, Caller, Place, ""));
        .send_msg_with_conversation_id(Caller, tell, Answer, Conversation);
        -+state(standing).

/* Orders */

+cfh(X, Y, Z, Health)[source(Caller)]
    <-  -cfh(X, Y, Z, Health)[source(Caller)];
        !jgomas_go_first(Caller, pos(X, Y, Z)).

+order(Order)[source(Sender)]
    :   jgomas_step(Order, _, _) | .member(Order, [ammo, medical, help, shot])
    <-  -order(Order)[source(Sender)];
        !jgomas_obey(Order, Sender).

+order(move, X, Z)[source(Sender)]
    <-  -order(move, X, Z)[source(Sender)];
        !jgomas_go_first(Sender, pos(X, 0, Z)).

+order(inform, Text, Agent, X, Z)[source(Sender)]
    <-  -order(inform, Text, Agent, X, Z)[source(Sender)];
        .println(Sender, " reports ", Text, ": ", Agent, " at ", X, ", ", Z).

+!jgomas_obey(Order, Sender)
    :   jgomas_step(Order, Across, Down) & my_position(X, Y, Z)
    <-  !jgomas_go_first(Sender, pos(X + Across, Y, Z + Down)).

+!jgomas_obey(ammo, _) <- !call_for_ammo.
+!jgomas_obey(medical, _) <- !call_for_medic.
+!jgomas_obey(shot, _) <- !shot(0).

+!jgomas_obey(help, _)
    :   my_position(X, Y, Z) & my_health(Health)
    <-  !jgomas_call("", cfh(X, Y, Z, Health), "CFH").

+!jgomas_go_first(Agent, Place)
    <-  if (current_task(task(Priority, _, _, _, _))) {
            !add_task(task(Priority + 1, "TASK_GOTO_POSITION", Agent, Place, ""));
        } else {
            !add_task(task("TASK_GOTO_POSITION", Agent, Place, ""));
        };
        -+state(standing).

/* Geometry */

+!distance(Place)
    :   my_position(X, Y, Z)
    <-  !distance(pos(X, Y, Z), Place).

+!distance(pos(X1, Y1, Z1), pos(X2, Y2, Z2))
    <-  -+distance(math.sqrt((X1 - X2) * (X1 - X2) + (Y1 - Y2) * (Y1 - Y2) + (Z1 - Z2) * (Z1 - Z2))).

+!nearest(Seen)
    <-  !nearest(Seen, 0).

+!nearest(Seen, Rank)
    :   my_position(X, _, Z)
    <-  .findall(by(math.sqrt((A - X) * (A - X) + (B - Z) * (B - Z)), pos(A, Y, B), Object),
                 .member(Object, Seen) & .nth(6, Object, pos(A, Y, B)), Found);
        .sort(Found, Sorted);
        .nth(Rank, Sorted, by(Length, Place, Nearest));
        -+nearest(Nearest, Place, Length).

// Looks up the column for floor, then up each column to its left.
+!safe_pos(X, Y, Z)
    :   .range(Left, 0, math.floor(X)) & .range(Up, 0, math.floor(Z)) & .can_reach(X - Left, Z - Up)
    <-  -+safe_pos((X - Left) + 1, Y, (Z - Up) + 1).

+!safe_pos(_, _, _)
    :   my_position(X, Y, Z)
    <-  -+safe_pos(X, Y, Z).

/* Hooks */

+!jgomas_hook(Hook)
    :   jgomas_lacks(Hook)
    <-  !usual(Hook).

+!jgomas_hook(Hook)
    <-  !Hook.

// A hook that fails costs the troop only that one call.
-!jgomas_hook(Hook)[error_msg(Why), code_src(File), code_line(Line)]
    <-  !jgomas_complain(Hook, File, Line, Why).

+!jgomas_complain(_, File, Line, _)
    :   jgomas_complained(File, Line).

+!jgomas_complain(What, File, Line, Why)
    <-  +jgomas_complained(File, Line);
        .delete("file:", File, Path);
        .println(Path, ":", Line, ": ", What, " failed: ", Why).

// The plans in this file come before the team's, so they must know where the team has its own.
+!jgomas_find_gaps
    :   jgomas_hooks(Hooks)
    <-  for (.member(Hook, Hooks) & .relevant_plans({+!Hook}, [])) { +jgomas_lacks(Hook) };
        if (.relevant_plans({+look_response(_)[source(_)]}, [_])) { +jgomas_lacks(look_response) };
        if (.relevant_plans({+cfb(_, _, _, _)[source(_)]}, [_])) { +jgomas_lacks(cfb) }.

+look_response(Seen)
    :   jgomas_lacks(look_response)
    <-  !usual(look_response(Seen)).

+cfb(X, Y, Z, Health)[source(Caller)]
    :   jgomas_lacks(cfb)
    <-  -cfb(X, Y, Z, Health)[source(Caller)];
        !add_task(task("TASK_GIVE_BACKUP", Caller, pos(X, Y, Z), ""));
        -+state(standing).

+!usual(setup_priorities)
    <-  +task_priority("TASK_NONE", 0);
        +task_priority("TASK_GIVE_BACKUP", 0);
        +task_priority("TASK_GET_OBJECTIVE", 1000);
        +task_priority("TASK_ATTACK", 1000);
        +task_priority("TASK_RUN_AWAY", 1500);
        +task_priority("TASK_GOTO_POSITION", 750);
        +task_priority("TASK_PATROLLING", 500);
        if (type("CLASS_FIELDOPS")) {
            +task_priority("TASK_GIVE_MEDICPAKS", 0);
            +task_priority("TASK_GIVE_AMMOPAKS", 2000);
        } else {
            +task_priority("TASK_GIVE_MEDICPAKS", 2000);
            +task_priority("TASK_GIVE_AMMOPAKS", 0);
        };
        if (team("ALLIED")) {
            +task_priority("TASK_WALKING_PATH", 1750);
        } else {
            +task_priority("TASK_WALKING_PATH", 750);
        }.

+!usual(look_response(Seen))
    <-  .abolish(look_response(_));
        -+fovObjects(Seen).

+!usual(get_agent_to_aim)
    :   fovObjects(Seen) & jgomas_enemy_code(Enemy) & .member(Object, Seen)
        & Object = [_, Enemy, Type | _] & Type < 1000
    <-  -+aimed_agent(Object);
        -+aimed("true").

+!usual(performThresholdAction)
    <-  if (my_ammo(Ammo) & my_ammo_threshold(LeastAmmo) & Ammo <= LeastAmmo) {
            !call_for_ammo;
        };
        if (my_health(Health) & my_health_threshold(LeastHealth) & Health <= LeastHealth) {
            !call_for_medic;
        }.

+!usual(checkMedicAction) <- -+medicAction(on).
+!usual(checkAmmoAction) <- -+fieldopsAction(on).
+!usual(_).
