# EPyMARL's settings for the environment. `env_args` go to `make_task`.
env: hb_env

env_args:
  map_name: three_against_four
  reward: shaped
  max_cycles: null

test_nepisode: 32
test_interval: 25000
log_interval: 25000
runner_log_interval: 25000
learner_log_interval: 25000
t_max: 500000
