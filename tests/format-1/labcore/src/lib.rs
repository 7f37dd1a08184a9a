//! An earlier labcore.
