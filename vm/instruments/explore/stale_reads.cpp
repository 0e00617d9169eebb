#include "vm/instruments/explore/stale_reads.h"

#include <algorithm>
#include <array>

#include "vm/instruments/explore/choices.h"
#include "vm/instruments/explore/story.h"
#include "vm/instruments/explore/variable_map.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/subject/references.h"
#include "vm/instruments/subject/scaffolding.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/boxes.h"

namespace peep::vm::explore {
namespace {

using races::Behalf;
using races::running;

constexpr size_t kLongestHistory = 16, kMostHistories = 1 << 18, kMostBehindFinals = 4096;

struct Epoch {
  races::ThreadId thread = 0;
  races::Time time = 0;  // 0 for what every thread knows of

  static Epoch now() { return {running->id(), running->take_time()}; }
  bool is_known() const { return running->knows(thread, time); }
};

struct Write {
  Slot value;
  Epoch made{};
  bool is_collected = false;               // its value was an object that has died since
  std::vector<Epoch> seen{};               // by opaque reads, which no read after them may go back behind
  std::vector<Epoch> overwritten{};        // by the writes that it happens before
  std::vector<races::ThreadId> kept_by{};  // threads that go on reading it

  bool is_known() const { return made.is_known() || std::ranges::any_of(seen, &Epoch::is_known); }
  bool is_hidden() const { return is_collected || std::ranges::any_of(overwritten, &Epoch::is_known); }
};

struct History {
  Type type = Type::none;
  std::vector<Write> writes;  // the oldest first
};

class StaleReads final : public races::Observer {
 public:
  void begin() override { pending_.reset(); }

  void before(const Variable& variable, const races::Touch& touch, Behalf behalf) override {
    if (run->phase != Run::Phase::scheduled) return;
    const bool is_followed =
        behalf >= Behalf::skipped && running->id() != 0 && (variable.object != nullptr || variable.field != nullptr);
    if (touch.is_write && (!is_followed || (touch.mode.is_narrow && touch.mode.is_update))) {
      return forget_word(variable);
    }
    const bool may_be_stale = is_followed && behalf == Behalf::program && !touch.mode.acquires && !touch.mode.is_update;
    const bool has_history = history_of(variable) != nullptr;
    if (!touch.is_write && !has_history) return;
    pending_ = {.variable = variable,
                .value_before = load_value(variable.type, variable.address),
                .is_write = touch.is_write,
                .is_atomic = touch.mode.is_atomic,
                .may_be_stale = may_be_stale,
                .epoch = touch.is_write ? Epoch::now() : Epoch{}};  // before a release ends it
  }

  void after(Slot* result) override {
    const std::optional<Pending> access = std::exchange(pending_, std::nullopt);
    if (access && access->is_write) return add_write(*access);
    if (access) read(*access, result);
  }

  // A copy has no history, so whoever reads it cannot tell that it came by a race. The finals are honoured now.
  void before_stretch(const Variable& first, size_t count, bool is_write) override {
    if (!is_write && first.type != Type::reference) return;
    BehindFinals behind;
    Variable element = first;
    for (size_t i = 0; i < count && !histories_.empty(); ++i, element.address += size_of(first.type)) {
      is_write ? histories_.erase(element)
               : honour_finals(load_value(first.type, element.address).as<Object*>(), behind);
    }
  }

  void before_cloning(Object* object) override {
    BehindFinals behind;
    for_each_referent(object, [&](Object* referent) { honour_finals(referent, behind); });
  }

  void follow_objects(const gc::Fates& fates) {
    pending_.reset();
    histories_.follow(fates, [&](History& history) {
      if (history.type != Type::reference) return;
      for (Write& write : history.writes) {
        if (write.value.as<Ref>() == Ref::null) continue;
        write.value = Slot::of(fates.destination(write.value.as<Ref>()));
        write.is_collected = write.value.as<Ref>() == Ref::null;
      }
    });
  }

  void forget_all() { histories_.clear(); }

 private:
  struct Pending {
    Variable variable;
    Slot value_before;
    bool is_write, is_atomic, may_be_stale;
    Epoch epoch{};
  };

  // Null if there is none, or if something unseen has written the variable, such as a native method.
  History* history_of(const Variable& variable) {
    History* history = histories_.find(variable);
    if (history == nullptr) return nullptr;
    const bool is_current = size_of(history->type) == size_of(variable.type) &&
                            history->writes.back().value.bits == load_value(history->type, variable.address).bits;
    if (!is_current) histories_.erase(variable);
    return is_current ? history : nullptr;
  }

  void forget_word(Variable variable) {
    for (size_t i = size_of(variable.type); i > 0 && !histories_.empty(); --i, ++variable.address)
      histories_.erase(variable);
  }

  void add_write(const Pending& access) {
    if (histories_.size() == kMostHistories) forget_all();
    History& history = histories_[access.variable];
    if (history.writes.empty()) history = {access.variable.type, {{access.value_before}}};
    if (history.writes.size() == kLongestHistory) history.writes.erase(history.writes.begin());
    for (Write& earlier : history.writes) {
      if (earlier.made.is_known() && !earlier.is_hidden()) earlier.overwritten.push_back(access.epoch);
    }
    history.writes.push_back({load_value(history.type, access.variable.address), access.epoch});
  }

  // Whoever sees an object, by whatever race, sees what its final fields lead to (JLS 17.5).
  void honour_finals(Object* seen, BehindFinals& behind) {
    if (seen == nullptr || histories_.empty()) return;
    if (!behind.visit_from(
            seen, [&](Object* object) { forget_object(object); }, kMostBehindFinals))
      forget_all();
  }

  void forget_object(Object* object) {
    if (object->cls().is_array() && std::cmp_greater(as_array(object)->length, histories_.size()))
      return histories_.erase_all_of(object);
    if (object->cls().is_array())
      return before_stretch(Variable::of_element(as_array(object), 0), as_array(object)->length, true);
    for_each_field(object, [&](const Variable& field) { histories_.erase(field); });
  }

  static std::optional<uint32_t> chosen_action(const stats::Moment& moment, uint32_t most_missed, bool may_keep) {
    if (strategy) return strategy->stale_read(moment, most_missed, may_keep);
    for (const stats::Deviation& given : given_at(moment)) {
      if (!given.is_stale() || given.missed_writes() == 0) continue;
      return stats::Deviation::stale(std::min(given.missed_writes(), most_missed), may_keep && given.is_kept());
    }
    return std::nullopt;
  }

  static size_t choose_write(const Pending& access, std::vector<Write>& writes) {
    const size_t last = writes.size() - 1;
    // The latest first. Opaque reads also keep to the one order of the variable's writes.
    std::array<size_t, kLongestHistory> earlier{};
    uint32_t count = 0;
    for (size_t index = last; index > 0 && !(access.is_atomic && writes[index].is_known()); --index) {
      if (!writes[index - 1].is_hidden()) earlier[count++] = index - 1;
    }
    if (count == 0) return last;
    for (const size_t index : std::span(earlier).first(count)) {
      if (access.is_atomic || std::ranges::count(writes[index].kept_by, running->id()) == 0) continue;
      hasten_if_spinning();
      return index;
    }

    Runner& self = *run->running;
    const Position here = *CallStack(current_thread->stack);
    const uint32_t context = is_users(*here.method->owner) ? 0 : self.context;
    const stats::Moment moment = self.visit_aside(key_of_choice(*here.method, here.bci) + context);
    // An opaque read must see a write sooner or later.
    const std::optional<uint32_t> action = chosen_action(moment, count, !access.is_atomic);
    if (!action) return last;
    const stats::Deviation choice{moment, *action};
    const size_t index = earlier[choice.missed_writes() - 1];
    deviate(moment, *action);
    run->mix_in(scramble(uint64_t{moment.site} << 32 | moment.visit) + *action);
    if (choice.is_kept()) writes[index].kept_by.push_back(running->id());
    if (run->is_told()) {
      tell_stale_read(access.variable, writes[index].value, races::name_of_thread(writes[last].made.thread),
                      choice.is_kept());
    }
    return index;
  }

  void read(const Pending& access, Slot* result) {
    History* history = history_of(access.variable);
    if (history == nullptr) return;
    const bool may_be_stale = access.may_be_stale && result != nullptr && history->type == access.variable.type;
    const size_t index = may_be_stale ? choose_write(access, history->writes) : history->writes.size() - 1;
    Write& write = history->writes[index];
    if (access.is_atomic && !write.is_known()) write.seen.push_back(Epoch::now());
    if (may_be_stale) *result = write.value;
    BehindFinals behind;
    if (history->type == Type::reference && !write.made.is_known()) honour_finals(write.value.as<Object*>(), behind);
  }

  VariableMap<History> histories_;
  std::optional<Pending> pending_;
};

}  // namespace

races::Observer& watch_for_stale_reads() {
  events::objects_moving.listen([](const gc::Fates& fates) { lasting<StaleReads>().follow_objects(fates); });
  events::classes_unloading.listen([](std::span<Class* const> /*classes*/) { lasting<StaleReads>().forget_all(); });
  return lasting<StaleReads>();
}

}  // namespace peep::vm::explore
