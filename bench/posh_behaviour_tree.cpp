// deathmatch.lap as a reactive tree for BehaviorTree.CPP.
#include <behaviortree_cpp/bt_factory.h>

#include "posh_world.h"

struct behaviour_tree {
    BT::Tree tree;
};

namespace {

const char *const layout = R"(
<root BTCPP_format="4"><BehaviorTree ID="life"><ReactiveFallback>
  <ReactiveSequence><Hurt/><GetHealth/></ReactiveSequence>
  <ReactiveSequence><SeeEnemy/><ReactiveFallback>
    <ReactiveSequence><Dry/><GetAmmo/></ReactiveSequence>
    <ReactiveSequence><Near/><Strafe/></ReactiveSequence>
    <Chase/>
  </ReactiveFallback></ReactiveSequence>
  <ReactiveSequence><Shooting/><StopShooting/></ReactiveSequence>
  <ReactiveSequence><SeeItem/><ReactiveFallback>
    <ReactiveSequence><PoorWeapon/><GetWeapon/></ReactiveSequence>
    <ReactiveSequence><AmmoLow/><GetAmmo/></ReactiveSequence>
    <GetItem/>
  </ReactiveFallback></ReactiveSequence>
  <Wander/>
</ReactiveFallback></BehaviorTree></root>)";

class lasting_action : public BT::StatefulActionNode {
  public:
    lasting_action(const std::string &name, const BT::NodeConfig &config, bot *self, deed what)
        : StatefulActionNode(name, config), self_(self), what_(what) {
    }

    static BT::PortsList providedPorts() {
        return {};
    }

    BT::NodeStatus onStart() override {
        return onRunning();
    }

    BT::NodeStatus onRunning() override {
        bot_does(self_, what_);
        return BT::NodeStatus::RUNNING;
    }

    void onHalted() override {
    }

  private:
    bot *self_;
    deed what_;
};

} // namespace

behaviour_tree *behaviour_tree_create(bot *self) {
    BT::BehaviorTreeFactory factory;
    auto condition = [&](const char *name, auto holds) {
        factory.registerSimpleCondition(name, [self, holds](BT::TreeNode &) {
            return holds(*bot_sees(self)) ? BT::NodeStatus::SUCCESS : BT::NodeStatus::FAILURE;
        });
    };
    condition("Hurt", [](const situation &now) { return now.health < 30; });
    condition("SeeEnemy", [](const situation &now) { return now.see_enemy; });
    condition("Dry", [](const situation &now) { return now.ammo == 0; });
    condition("Near", [](const situation &now) { return now.distance < 500; });
    condition("Shooting", [](const situation &now) { return now.shooting; });
    condition("SeeItem", [](const situation &now) { return now.see_item; });
    condition("PoorWeapon", [](const situation &now) { return !now.good_weapon; });
    condition("AmmoLow", [](const situation &now) { return now.ammo < 10; });
    const char *const actions[DEED_COUNT] = {"GetHealth",    "GetAmmo",   "Strafe",  "Chase",
                                             "StopShooting", "GetWeapon", "GetItem", "Wander"};
    for (int what = 0; what < DEED_COUNT; what++) {
        factory.registerNodeType<lasting_action>(actions[what], self, static_cast<deed>(what));
    }
    return new behaviour_tree{factory.createTreeFromText(layout)};
}

void behaviour_tree_run(behaviour_tree *tree, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        tree->tree.tickExactlyOnce();
    }
}

void behaviour_tree_destroy(behaviour_tree *tree) {
    delete tree;
}
