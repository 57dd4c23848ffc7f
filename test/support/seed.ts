import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.TIEOUT_TEST_SEED ?? 20270102) });
