// Built from frontend/ by script/page. The icons are Pictogrammers', Apache-2.0.
var w3=Object.defineProperty;var P3=Object.getOwnPropertyDescriptor;var m=(L,C,H,V)=>{for(var e=V>1?void 0:V?P3(C,H):C,M=L.length-1,t;M>=0;M--)(t=L[M])&&(e=(V?t(C,H,e):t(e))||e);return V&&e&&w3(C,H,e),e};var _2="M12,4A4,4 0 0,1 16,8A4,4 0 0,1 12,12A4,4 0 0,1 8,8A4,4 0 0,1 12,4M12,6A2,2 0 0,0 10,8A2,2 0 0,0 12,10A2,2 0 0,0 14,8A2,2 0 0,0 12,6M12,13C14.67,13 20,14.33 20,17V20H4V17C4,14.33 9.33,13 12,13M12,14.9C9.03,14.9 5.9,16.36 5.9,17V18.1H18.1V17C18.1,16.36 14.97,14.9 12,14.9Z";var W2="M12,20A7,7 0 0,1 5,13A7,7 0 0,1 12,6A7,7 0 0,1 19,13A7,7 0 0,1 12,20M12,4A9,9 0 0,0 3,13A9,9 0 0,0 12,22A9,9 0 0,0 21,13A9,9 0 0,0 12,4M12.5,8H11V14L15.75,16.85L16.5,15.62L12.5,13.25V8M7.88,3.39L6.6,1.86L2,5.71L3.29,7.24L7.88,3.39M22,5.72L17.4,1.86L16.11,3.39L20.71,7.25L22,5.72Z";var I2="M7.88,3.39L6.6,1.86L2,5.71L3.29,7.24L7.88,3.39M22,5.72L17.4,1.86L16.11,3.39L20.71,7.25L22,5.72M12,4A9,9 0 0,0 3,13A9,9 0 0,0 12,22A9,9 0 0,0 21,13A9,9 0 0,0 12,4M12,20A7,7 0 0,1 5,13A7,7 0 0,1 12,6A7,7 0 0,1 19,13A7,7 0 0,1 12,20M9,11H12.63L9,15.2V17H15V15H11.37L15,10.8V9H9V11Z";var U2="M11,15H13V17H11V15M11,7H13V13H11V7M12,2C6.47,2 2,6.5 2,12A10,10 0 0,0 12,22A10,10 0 0,0 22,12A10,10 0 0,0 12,2M12,20A8,8 0 0,1 4,12A8,8 0 0,1 12,4A8,8 0 0,1 20,12A8,8 0 0,1 12,20Z";var z1="M12,2L1,21H23M12,6L19.53,19H4.47M11,10V14H13V10M11,16V18H13V16";var G2="M11,4H13V16L18.5,10.5L19.92,11.92L12,19.84L4.08,11.92L5.5,10.5L11,16V4Z";var j2="M13,20H11V8L5.5,13.5L4.08,12.08L12,4.16L19.92,12.08L18.5,13.5L13,8V20Z";var Z2="M17.5 13A4.5 4.5 0 0 0 13 17.5A4.5 4.5 0 0 0 17.5 22A4.5 4.5 0 0 0 22 17.5A4.5 4.5 0 0 0 17.5 13M17.5 14.5A3 3 0 0 1 20.5 17.5A3 3 0 0 1 20.08 19L16 14.92A3 3 0 0 1 17.5 14.5M14.92 16L19 20.08A3 3 0 0 1 17.5 20.5A3 3 0 0 1 14.5 17.5A3 3 0 0 1 14.92 16M12 2C10.9 2 10 2.9 10 4C10 4.1 10 4.19 10 4.29C7.12 5.14 5 7.82 5 11V17L3 19V20H11.5A6.5 6.5 0 0 1 11.03 18H7V11A5 5 0 0 1 12 6A5 5 0 0 1 17 11V11A6.5 6.5 0 0 1 17.5 11A6.5 6.5 0 0 1 19 11.18V11C19 7.82 16.88 5.14 14 4.29C14 4.19 14 4.1 14 4C14 2.9 13.11 2 12 2M10 21C10 22.11 10.9 23 12 23C12.5 23 12.97 22.81 13.33 22.5A6.5 6.5 0 0 1 12.03 21Z";var Q2="M10 21H14C14 22.1 13.1 23 12 23S10 22.1 10 21M21 19V20H3V19L5 17V11C5 7.9 7 5.2 10 4.3V4C10 2.9 10.9 2 12 2S14 2.9 14 4V4.3C17 5.2 19 7.9 19 11V17L21 19M17 11C17 8.2 14.8 6 12 6S7 8.2 7 11V18H17V11Z";var q2="M21,19V20H3V19L5,17V11C5,7.9 7.03,5.17 10,4.29C10,4.19 10,4.1 10,4A2,2 0 0,1 12,2A2,2 0 0,1 14,4C14,4.1 14,4.19 14,4.29C16.97,5.17 19,7.9 19,11V17L21,19M14,21A2,2 0 0,1 12,23A2,2 0 0,1 10,21M19.75,3.19L18.33,4.61C20.04,6.3 21,8.6 21,11H23C23,8.07 21.84,5.25 19.75,3.19M1,11H3C3,8.6 3.96,6.3 5.67,4.61L4.25,3.19C2.16,5.25 1,8.07 1,11Z";var K2="M21.33,12.91C21.42,14.46 20.71,15.95 19.44,16.86L20.21,18.35C20.44,18.8 20.47,19.33 20.27,19.8C20.08,20.27 19.69,20.64 19.21,20.8L18.42,21.05C18.25,21.11 18.06,21.14 17.88,21.14C17.37,21.14 16.89,20.91 16.56,20.5L14.44,18C13.55,17.85 12.71,17.47 12,16.9C11.5,17.05 11,17.13 10.5,17.13C9.62,17.13 8.74,16.86 8,16.34C7.47,16.5 6.93,16.57 6.38,16.56C5.59,16.57 4.81,16.41 4.08,16.11C2.65,15.47 1.7,14.07 1.65,12.5C1.57,11.78 1.69,11.05 2,10.39C1.71,9.64 1.68,8.82 1.93,8.06C2.3,7.11 3,6.32 3.87,5.82C4.45,4.13 6.08,3 7.87,3.12C9.47,1.62 11.92,1.46 13.7,2.75C14.12,2.64 14.56,2.58 15,2.58C16.36,2.55 17.65,3.15 18.5,4.22C20.54,4.75 22,6.57 22.08,8.69C22.13,9.8 21.83,10.89 21.22,11.82C21.29,12.18 21.33,12.54 21.33,12.91M16.33,11.5C16.9,11.57 17.35,12 17.35,12.57A1,1 0 0,1 16.35,13.57H15.72C15.4,14.47 14.84,15.26 14.1,15.86C14.35,15.95 14.61,16 14.87,16.07C20,16 19.4,12.87 19.4,12.82C19.34,11.39 18.14,10.27 16.71,10.33A1,1 0 0,1 15.71,9.33A1,1 0 0,1 16.71,8.33C17.94,8.36 19.12,8.82 20.04,9.63C20.09,9.34 20.12,9.04 20.12,8.74C20.06,7.5 19.5,6.42 17.25,6.21C16,3.25 12.85,4.89 12.85,5.81V5.81C12.82,6.04 13.06,6.53 13.1,6.56A1,1 0 0,1 14.1,7.56C14.1,8.11 13.65,8.56 13.1,8.56V8.56C12.57,8.54 12.07,8.34 11.67,8C11.19,8.31 10.64,8.5 10.07,8.56V8.56C9.5,8.61 9.03,8.21 9,7.66C8.92,7.1 9.33,6.61 9.88,6.56C10.04,6.54 10.82,6.42 10.82,5.79V5.79C10.82,5.13 11.07,4.5 11.5,4C10.58,3.75 9.59,4.08 8.59,5.29C6.75,5 6,5.25 5.45,7.2C4.5,7.67 4,8 3.78,9C4.86,8.78 5.97,8.87 7,9.25C7.5,9.44 7.78,10 7.59,10.54C7.4,11.06 6.82,11.32 6.3,11.13C5.57,10.81 4.75,10.79 4,11.07C3.68,11.34 3.68,11.9 3.68,12.34C3.68,13.08 4.05,13.77 4.68,14.17C5.21,14.44 5.8,14.58 6.39,14.57C6.24,14.31 6.11,14.04 6,13.76C5.81,13.22 6.1,12.63 6.64,12.44C7.18,12.25 7.77,12.54 7.96,13.08C8.36,14.22 9.38,15 10.58,15.13C11.95,15.06 13.17,14.25 13.77,13C14,11.62 15.11,11.5 16.33,11.5M18.33,18.97L17.71,17.67L17,17.83L18,19.08L18.33,18.97M13.68,10.36C13.7,9.83 13.3,9.38 12.77,9.33C12.06,9.29 11.37,9.53 10.84,10C10.27,10.58 9.97,11.38 10,12.19A1,1 0 0,0 11,13.19C11.57,13.19 12,12.74 12,12.19C12,11.92 12.07,11.65 12.23,11.43C12.35,11.33 12.5,11.28 12.66,11.28C13.21,11.31 13.68,10.9 13.68,10.36Z";var J2="M6 1V3H5C3.89 3 3 3.89 3 5V19C3 20.1 3.89 21 5 21H11.1C12.36 22.24 14.09 23 16 23C19.87 23 23 19.87 23 16C23 14.09 22.24 12.36 21 11.1V5C21 3.9 20.11 3 19 3H18V1H16V3H8V1M5 5H19V7H5M5 9H19V9.67C18.09 9.24 17.07 9 16 9C12.13 9 9 12.13 9 16C9 17.07 9.24 18.09 9.67 19H5M16 11.15C18.68 11.15 20.85 13.32 20.85 16C20.85 18.68 18.68 20.85 16 20.85C13.32 20.85 11.15 18.68 11.15 16C11.15 13.32 13.32 11.15 16 11.15M15 13V16.69L18.19 18.53L18.94 17.23L16.5 15.82V13Z";var X2="M12 2C17.5 2 22 6.5 22 12S17.5 22 12 22 2 17.5 2 12 6.5 2 12 2M12 4C10.1 4 8.4 4.6 7.1 5.7L18.3 16.9C19.3 15.5 20 13.8 20 12C20 7.6 16.4 4 12 4M16.9 18.3L5.7 7.1C4.6 8.4 4 10.1 4 12C4 16.4 7.6 20 12 20C13.9 20 15.6 19.4 16.9 18.3Z";var Y2="M6.03 12.03L8.03 15.5L5.5 18.68L2 12.62L6.03 12.03M17 18V15.29C17.88 14.9 18.5 14.03 18.5 13C18.5 12.43 18.3 11.9 17.97 11.5L19.94 10.35C20.95 9.76 21.3 8.47 20.71 7.46L19.33 5.06C18.74 4.05 17.45 3.7 16.44 4.28L8.31 9C7.36 9.53 7.03 10.75 7.58 11.71L9.08 14.31C9.63 15.26 10.86 15.59 11.81 15.04L13.69 13.96C13.94 14.55 14.41 15.03 15 15.29V18C15 19.1 15.9 20 17 20H22V18H17Z";var C5="M12 3C6.5 3 2 6.6 2 11C2 13.2 3.1 15.2 4.8 16.5C4.8 17.1 4.4 18.7 2 21C4.4 20.9 6.6 20 8.5 18.5C9.6 18.8 10.8 19 12 19C17.5 19 22 15.4 22 11S17.5 3 12 3M12 17C7.6 17 4 14.3 4 11S7.6 5 12 5 20 7.7 20 11 16.4 17 12 17M12.2 6.5C11.3 6.5 10.6 6.7 10.1 7C9.5 7.4 9.2 8 9.3 8.7H11.3C11.3 8.4 11.4 8.2 11.6 8.1C11.8 8 12 7.9 12.3 7.9C12.6 7.9 12.9 8 13.1 8.2C13.3 8.4 13.4 8.6 13.4 8.9C13.4 9.2 13.3 9.4 13.2 9.6C13 9.8 12.8 10 12.6 10.1C12.1 10.4 11.7 10.7 11.5 10.9C11.1 11.2 11 11.5 11 12H13C13 11.7 13.1 11.5 13.1 11.3C13.2 11.1 13.4 11 13.6 10.8C14.1 10.6 14.4 10.3 14.7 9.9C15 9.5 15.1 9.1 15.1 8.7C15.1 8 14.8 7.4 14.3 7C13.9 6.7 13.1 6.5 12.2 6.5M11 13V15H13V13H11Z";var $1="M21,7L9,19L3.5,13.5L4.91,12.09L9,16.17L19.59,5.59L21,7Z";var H5="M12,20A8,8 0 0,0 20,12A8,8 0 0,0 12,4A8,8 0 0,0 4,12A8,8 0 0,0 12,20M12,2A10,10 0 0,1 22,12A10,10 0 0,1 12,22C6.47,22 2,17.5 2,12A10,10 0 0,1 12,2M12.5,7V12.25L17,14.92L16.25,16.15L11,13V7H12.5Z";var N1="M19,6.41L17.59,5L12,10.59L6.41,5L5,6.41L10.59,12L5,17.59L6.41,19L12,13.41L17.59,19L19,17.59L13.41,12L19,6.41Z";var V5="M6.5 20Q4.22 20 2.61 18.43 1 16.85 1 14.58 1 12.63 2.17 11.1 3.35 9.57 5.25 9.15 5.88 6.85 7.75 5.43 9.63 4 12 4 14.93 4 16.96 6.04 19 8.07 19 11 20.73 11.2 21.86 12.5 23 13.78 23 15.5 23 17.38 21.69 18.69 20.38 20 18.5 20M6.5 18H18.5Q19.55 18 20.27 17.27 21 16.55 21 15.5 21 14.45 20.27 13.73 19.55 13 18.5 13H17V11Q17 8.93 15.54 7.46 14.08 6 12 6 9.93 6 8.46 7.46 7 8.93 7 11H6.5Q5.05 11 4.03 12.03 3 13.05 3 14.5 3 15.95 4.03 17 5.05 18 6.5 18M12 12Z";var _1="M12,8A4,4 0 0,1 16,12A4,4 0 0,1 12,16A4,4 0 0,1 8,12A4,4 0 0,1 12,8M12,10A2,2 0 0,0 10,12A2,2 0 0,0 12,14A2,2 0 0,0 14,12A2,2 0 0,0 12,10M10,22C9.75,22 9.54,21.82 9.5,21.58L9.13,18.93C8.5,18.68 7.96,18.34 7.44,17.94L4.95,18.95C4.73,19.03 4.46,18.95 4.34,18.73L2.34,15.27C2.21,15.05 2.27,14.78 2.46,14.63L4.57,12.97L4.5,12L4.57,11L2.46,9.37C2.27,9.22 2.21,8.95 2.34,8.73L4.34,5.27C4.46,5.05 4.73,4.96 4.95,5.05L7.44,6.05C7.96,5.66 8.5,5.32 9.13,5.07L9.5,2.42C9.54,2.18 9.75,2 10,2H14C14.25,2 14.46,2.18 14.5,2.42L14.87,5.07C15.5,5.32 16.04,5.66 16.56,6.05L19.05,5.05C19.27,4.96 19.54,5.05 19.66,5.27L21.66,8.73C21.79,8.95 21.73,9.22 21.54,9.37L19.43,11L19.5,12L19.43,13L21.54,14.63C21.73,14.78 21.79,15.05 21.66,15.27L19.66,18.73C19.54,18.95 19.27,19.04 19.05,18.95L16.56,17.95C16.04,18.34 15.5,18.68 14.87,18.93L14.5,21.58C14.46,21.82 14.25,22 14,22H10M11.25,4L10.88,6.61C9.68,6.86 8.62,7.5 7.85,8.39L5.44,7.35L4.69,8.65L6.8,10.2C6.4,11.37 6.4,12.64 6.8,13.8L4.68,15.36L5.43,16.66L7.86,15.62C8.63,16.5 9.68,17.14 10.87,17.38L11.24,20H12.76L13.13,17.39C14.32,17.14 15.37,16.5 16.14,15.62L18.57,16.66L19.32,15.36L17.2,13.81C17.6,12.64 17.6,11.37 17.2,10.2L19.31,8.65L18.56,7.35L16.15,8.39C15.38,7.5 14.32,6.86 13.12,6.62L12.75,4H11.25Z";var L5="M11,17H4A2,2 0 0,1 2,15V3A2,2 0 0,1 4,1H16V3H4V15H11V13L15,16L11,19V17M19,21V7H8V13H6V7A2,2 0 0,1 8,5H19A2,2 0 0,1 21,7V21A2,2 0 0,1 19,23H8A2,2 0 0,1 6,21V19H8V21H19Z";var e5="M9 4L11.5 9.5L17 12L11.5 14.5L9 20L6.5 14.5L1 12L6.5 9.5L9 4M9 8.83L8 11L5.83 12L8 13L9 15.17L10 13L12.17 12L10 11L9 8.83M19 9L17.74 6.26L15 5L17.74 3.75L19 1L20.25 3.75L23 5L20.25 6.26L19 9M19 23L17.74 20.26L15 19L17.74 17.75L19 15L20.25 17.75L23 19L20.25 20.26L19 23Z";var G="M6,19A2,2 0 0,0 8,21H16A2,2 0 0,0 18,19V7H6V19M8,9H16V19H8V9M15.5,4L14.5,3H9.5L8.5,4H5V6H19V4H15.5Z";var M5="M12,16A2,2 0 0,1 14,18A2,2 0 0,1 12,20A2,2 0 0,1 10,18A2,2 0 0,1 12,16M12,10A2,2 0 0,1 14,12A2,2 0 0,1 12,14A2,2 0 0,1 10,12A2,2 0 0,1 12,10M12,4A2,2 0 0,1 14,6A2,2 0 0,1 12,8A2,2 0 0,1 10,6A2,2 0 0,1 12,4Z";var r5="M16.24,3.56L21.19,8.5C21.97,9.29 21.97,10.55 21.19,11.34L12,20.53C10.44,22.09 7.91,22.09 6.34,20.53L2.81,17C2.03,16.21 2.03,14.95 2.81,14.16L13.41,3.56C14.2,2.78 15.46,2.78 16.24,3.56M4.22,15.58L7.76,19.11C8.54,19.9 9.8,19.9 10.59,19.11L14.12,15.58L9.17,10.63L4.22,15.58Z";var W1="M2,5.27L3.28,4L20,20.72L18.73,22L15.65,18.92C14.5,19.3 13.28,19.5 12,19.5C7,19.5 2.73,16.39 1,12C1.69,10.24 2.79,8.69 4.19,7.46L2,5.27M12,9A3,3 0 0,1 15,12C15,12.35 14.94,12.69 14.83,13L11,9.17C11.31,9.06 11.65,9 12,9M12,4.5C17,4.5 21.27,7.61 23,12C22.18,14.08 20.79,15.88 19,17.19L17.58,15.76C18.94,14.82 20.06,13.54 20.82,12C19.17,8.64 15.76,6.5 12,6.5C10.91,6.5 9.84,6.68 8.84,7L7.3,5.47C8.74,4.85 10.33,4.5 12,4.5M3.18,12C4.83,15.36 8.24,17.5 12,17.5C12.69,17.5 13.37,17.43 14,17.29L11.72,15C10.29,14.85 9.15,13.71 9,12.28L5.6,8.87C4.61,9.72 3.78,10.78 3.18,12Z",I1="M12,9A3,3 0 0,1 15,12A3,3 0 0,1 12,15A3,3 0 0,1 9,12A3,3 0 0,1 12,9M12,4.5C17,4.5 21.27,7.61 23,12C21.27,16.39 17,19.5 12,19.5C7,19.5 2.73,16.39 1,12C2.73,7.61 7,4.5 12,4.5M3.18,12C4.83,15.36 8.24,17.5 12,17.5C15.76,17.5 19.17,15.36 20.82,12C19.17,8.64 15.76,6.5 12,6.5C8.24,6.5 4.83,8.64 3.18,12Z";var t5="M5,19A1,1 0 0,0 6,20H18A1,1 0 0,0 19,19C19,18.79 18.93,18.59 18.82,18.43L13,8.35V4H11V8.35L5.18,18.43C5.07,18.59 5,18.79 5,19M6,22A3,3 0 0,1 3,19C3,18.4 3.18,17.84 3.5,17.37L9,7.81V6A1,1 0 0,1 8,5V4A2,2 0 0,1 10,2H14A2,2 0 0,1 16,4V5A1,1 0 0,1 15,6V7.81L20.5,17.37C20.82,17.84 21,18.4 21,19A3,3 0 0,1 18,22H6M13,16L14.34,14.66L16.27,18H7.73L10.39,13.39L13,16M12.5,12A0.5,0.5 0 0,1 13,12.5A0.5,0.5 0 0,1 12.5,13A0.5,0.5 0 0,1 12,12.5A0.5,0.5 0 0,1 12.5,12Z";var i5="M10,7L8,11H11V17H5V11L7,7H10M18,7L16,11H19V17H13V11L15,7H18Z";var a5="M10,9A1,1 0 0,1 11,8A1,1 0 0,1 12,9V13.47L13.21,13.6L18.15,15.79C18.68,16.03 19,16.56 19,17.14V21.5C18.97,22.32 18.32,22.97 17.5,23H11C10.62,23 10.26,22.85 10,22.57L5.1,18.37L5.84,17.6C6.03,17.39 6.3,17.28 6.58,17.28H6.8L10,19V9M11,5A4,4 0 0,1 15,9C15,10.5 14.2,11.77 13,12.46V11.24C13.61,10.69 14,9.89 14,9A3,3 0 0,0 11,6A3,3 0 0,0 8,9C8,9.89 8.39,10.69 9,11.24V12.46C7.8,11.77 7,10.5 7,9A4,4 0 0,1 11,5Z";var o5="M10,19H13V22H10V19M12,2C17.35,2.22 19.68,7.62 16.5,11.67C15.67,12.67 14.33,13.33 13.67,14.17C13,15 13,16 13,17H10C10,15.33 10,13.92 10.67,12.92C11.33,11.92 12.67,11.33 13.5,10.67C15.92,8.43 15.32,5.26 12,5A3,3 0 0,0 9,8H6A6,6 0 0,1 12,2Z";var A5="M13.5,8H12V13L16.28,15.54L17,14.33L13.5,12.25V8M13,3A9,9 0 0,0 4,12H1L4.96,16.03L9,12H6A7,7 0 0,1 13,5A7,7 0 0,1 20,12A7,7 0 0,1 13,19C11.07,19 9.32,18.21 8.06,16.94L6.64,18.36C8.27,20 10.5,21 13,21A9,9 0 0,0 22,12A9,9 0 0,0 13,3";var d5="M16.5 16.25L19.36 17.94L18.61 19.16L15 17V12H16.5V16.25M23 16C23 19.87 19.87 23 16 23C13.62 23 11.53 21.81 10.26 20H4V12H1L11 3L18 9.29C20.89 10.15 23 12.83 23 16M9.29 18C9.11 17.37 9 16.7 9 16C9 12.54 11.5 9.68 14.8 9.11L11 5.69L6 10.19V18H9.29M21 16C21 13.24 18.76 11 16 11S11 13.24 11 16 13.24 21 16 21 21 18.76 21 16Z";var n5="M12 5.69L17 10.19V18H15V12H9V18H7V10.19L12 5.69M12 3L2 12H5V20H11V14H13V20H19V12H22";var p5="M12,17C10.89,17 10,16.1 10,15C10,13.89 10.89,13 12,13A2,2 0 0,1 14,15A2,2 0 0,1 12,17M18,20V10H6V20H18M18,8A2,2 0 0,1 20,10V20A2,2 0 0,1 18,22H6C4.89,22 4,21.1 4,20V10C4,8.89 4.89,8 6,8H7V6A5,5 0 0,1 12,1A5,5 0 0,1 17,6V8H18M12,3A3,3 0 0,0 9,6V8H15V6A3,3 0 0,0 12,3Z";var m5="M9.5,3A6.5,6.5 0 0,1 16,9.5C16,11.11 15.41,12.59 14.44,13.73L14.71,14H15.5L20.5,19L19,20.5L14,15.5V14.71L13.73,14.44C12.59,15.41 11.11,16 9.5,16A6.5,6.5 0 0,1 3,9.5A6.5,6.5 0 0,1 9.5,3M9.5,5C7,5 5,7 5,9.5C5,12 7,14 9.5,14C12,14 14,12 14,9.5C14,7 12,5 9.5,5Z";var l5="M3,6H21V8H3V6M3,11H21V13H3V11M3,16H21V18H3V16Z";var s5="M20,2A2,2 0 0,1 22,4V16A2,2 0 0,1 20,18H6L2,22V4C2,2.89 2.9,2 4,2H20M4,4V17.17L5.17,16H20V4H4M6,7H18V9H6V7M6,11H15V13H6V11Z";var U1="M14,19H18V5H14M6,19H10V5H6V19Z";var Y="M14.06,9L15,9.94L5.92,19H5V18.08L14.06,9M17.66,3C17.41,3 17.15,3.1 16.96,3.29L15.13,5.12L18.88,8.87L20.71,7.04C21.1,6.65 21.1,6 20.71,5.63L18.37,3.29C18.17,3.09 17.92,3 17.66,3M14.06,6.19L3,17.25V21H6.75L17.81,9.94L14.06,6.19Z";var s1="M8,5.14V19.14L19,12.14L8,5.14Z";var v5="M3 10H14V12H3V10M3 6H14V8H3V6M3 14H10V16H3V14M16 13V21L22 17L16 13Z";var G1="M19,13H13V19H11V13H5V11H11V5H13V11H19V13Z";var x5="M13,3A9,9 0 0,0 4,12H1L4.89,15.89L4.96,16.03L9,12H6A7,7 0 0,1 13,5A7,7 0 0,1 20,12A7,7 0 0,1 13,19C11.07,19 9.32,18.21 8.06,16.94L6.64,18.36C8.27,20 10.5,21 13,21A9,9 0 0,0 22,12A9,9 0 0,0 13,3Z";var u5="M2,21L23,12L2,3V10L17,12L2,14V21Z";var Z5="M2 4.6V9.4C2 10.3 2.5 11 3.2 11H20.9C21.5 11 22.1 10.3 22.1 9.4V4.6C22 3.7 21.5 3 20.8 3H3.2C2.5 3 2 3.7 2 4.6M10 8V6H9V8H10M5 8H7V6H5V8M20 9H4V5H20V9M2 14.6V19.4C2 20.3 2.5 21 3.2 21H20.9C21.5 21 22.1 20.3 22.1 19.4V14.6C22.1 13.7 21.6 13 20.9 13H3.2C2.5 13 2 13.7 2 14.6M10 18V16H9V18H10M5 18H7V16H5V18M20 19H4V15H20V19Z";var c5="M21,11C21,16.55 17.16,21.74 12,23C6.84,21.74 3,16.55 3,11V5L12,1L21,5V11M12,21C15.75,20 19,15.54 19,11.22V6.3L12,3.18L5,6.3V11.22C5,15.54 8.25,20 12,21M11,7H13V13H11V7M11,15H13V17H11V15Z";var S5="M21,11C21,16.55 17.16,21.74 12,23C6.84,21.74 3,16.55 3,11V5L12,1L21,5V11M12,21C15.75,20 19,15.54 19,11.22V6.3L12,3.18L5,6.3V11.22C5,15.54 8.25,20 12,21M14.8,11V9.5C14.8,8.1 13.4,7 12,7C10.6,7 9.2,8.1 9.2,9.5V11C8.6,11 8,11.6 8,12.2V15.7C8,16.4 8.6,17 9.2,17H14.7C15.4,17 16,16.4 16,15.8V12.3C16,11.6 15.4,11 14.8,11M13.5,11H10.5V9.5C10.5,8.7 11.2,8.2 12,8.2C12.8,8.2 13.5,8.7 13.5,9.5V11Z";var h5="M6,18L14.5,12L6,6M8,9.86L11.03,12L8,14.14M16,6H18V18H16";var g5="M12,20A7,7 0 0,1 5,13A7,7 0 0,1 12,6A7,7 0 0,1 19,13A7,7 0 0,1 12,20M19.03,7.39L20.45,5.97C20,5.46 19.55,5 19.04,4.56L17.62,6C16.07,4.74 14.12,4 12,4A9,9 0 0,0 3,13A9,9 0 0,0 12,22C17,22 21,17.97 21,13C21,10.88 20.26,8.93 19.03,7.39M11,14H13V8H11M15,1H9V3H15V1Z";var f5="M12.5,8C9.85,8 7.45,9 5.6,10.6L2,7V16H11L7.38,12.38C8.77,11.22 10.54,10.5 12.5,10.5C16.04,10.5 19.05,12.81 20.1,16L22.47,15.22C21.08,11.03 17.15,8 12.5,8Z";var O5="M3.55 19.09L4.96 20.5L6.76 18.71L5.34 17.29M12 6C8.69 6 6 8.69 6 12S8.69 18 12 18 18 15.31 18 12C18 8.68 15.31 6 12 6M20 13H23V11H20M17.24 18.71L19.04 20.5L20.45 19.09L18.66 17.29M20.45 5L19.04 3.6L17.24 5.39L18.66 6.81M13 1H11V4H13M6.76 5.39L4.96 3.6L3.55 5L5.34 6.81L6.76 5.39M1 13H4V11H1M13 20H11V23H13";var j1=globalThis,Q1=j1.ShadowRoot&&(j1.ShadyCSS===void 0||j1.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,c2=Symbol(),k5=new WeakMap,v1=class{constructor(C,H,V){if(this._$cssResult$=!0,V!==c2)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=C,this.t=H}get styleSheet(){let C=this.o,H=this.t;if(Q1&&C===void 0){let V=H!==void 0&&H.length===1;V&&(C=k5.get(H)),C===void 0&&((this.o=C=new CSSStyleSheet).replaceSync(this.cssText),V&&k5.set(H,C))}return C}toString(){return this.cssText}},y5=L=>new v1(typeof L=="string"?L:L+"",void 0,c2),W=(L,...C)=>{let H=L.length===1?L[0]:C.reduce((V,e,M)=>V+(t=>{if(t._$cssResult$===!0)return t.cssText;if(typeof t=="number")return t;throw Error("Value passed to 'css' function must be a 'css' function result: "+t+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(e)+L[M+1],L[0]);return new v1(H,L,c2)},b5=(L,C)=>{if(Q1)L.adoptedStyleSheets=C.map(H=>H instanceof CSSStyleSheet?H:H.styleSheet);else for(let H of C){let V=document.createElement("style"),e=j1.litNonce;e!==void 0&&V.setAttribute("nonce",e),V.textContent=H.cssText,L.appendChild(V)}},S2=Q1?L=>L:L=>L instanceof CSSStyleSheet?(C=>{let H="";for(let V of C.cssRules)H+=V.cssText;return y5(H)})(L):L;var{is:B3,defineProperty:T3,getOwnPropertyDescriptor:F3,getOwnPropertyNames:R3,getOwnPropertySymbols:D3,getPrototypeOf:E3}=Object,q1=globalThis,w5=q1.trustedTypes,z3=w5?w5.emptyScript:"",$3=q1.reactiveElementPolyfillSupport,x1=(L,C)=>L,u1={toAttribute(L,C){switch(C){case Boolean:L=L?z3:null;break;case Object:case Array:L=L==null?L:JSON.stringify(L)}return L},fromAttribute(L,C){let H=L;switch(C){case Boolean:H=L!==null;break;case Number:H=L===null?null:Number(L);break;case Object:case Array:try{H=JSON.parse(L)}catch{H=null}}return H}},K1=(L,C)=>!B3(L,C),P5={attribute:!0,type:String,converter:u1,reflect:!1,useDefault:!1,hasChanged:K1};Symbol.metadata??=Symbol("metadata"),q1.litPropertyMetadata??=new WeakMap;var j=class extends HTMLElement{static addInitializer(C){this._$Ei(),(this.l??=[]).push(C)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(C,H=P5){if(H.state&&(H.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(C)&&((H=Object.create(H)).wrapped=!0),this.elementProperties.set(C,H),!H.noAccessor){let V=Symbol(),e=this.getPropertyDescriptor(C,V,H);e!==void 0&&T3(this.prototype,C,e)}}static getPropertyDescriptor(C,H,V){let{get:e,set:M}=F3(this.prototype,C)??{get(){return this[H]},set(t){this[H]=t}};return{get:e,set(t){let i=e?.call(this);M?.call(this,t),this.requestUpdate(C,i,V)},configurable:!0,enumerable:!0}}static getPropertyOptions(C){return this.elementProperties.get(C)??P5}static _$Ei(){if(this.hasOwnProperty(x1("elementProperties")))return;let C=E3(this);C.finalize(),C.l!==void 0&&(this.l=[...C.l]),this.elementProperties=new Map(C.elementProperties)}static finalize(){if(this.hasOwnProperty(x1("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(x1("properties"))){let H=this.properties,V=[...R3(H),...D3(H)];for(let e of V)this.createProperty(e,H[e])}let C=this[Symbol.metadata];if(C!==null){let H=litPropertyMetadata.get(C);if(H!==void 0)for(let[V,e]of H)this.elementProperties.set(V,e)}this._$Eh=new Map;for(let[H,V]of this.elementProperties){let e=this._$Eu(H,V);e!==void 0&&this._$Eh.set(e,H)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(C){let H=[];if(Array.isArray(C)){let V=new Set(C.flat(1/0).reverse());for(let e of V)H.unshift(S2(e))}else C!==void 0&&H.push(S2(C));return H}static _$Eu(C,H){let V=H.attribute;return V===!1?void 0:typeof V=="string"?V:typeof C=="string"?C.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(C=>this.enableUpdating=C),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(C=>C(this))}addController(C){(this._$EO??=new Set).add(C),this.renderRoot!==void 0&&this.isConnected&&C.hostConnected?.()}removeController(C){this._$EO?.delete(C)}_$E_(){let C=new Map,H=this.constructor.elementProperties;for(let V of H.keys())this.hasOwnProperty(V)&&(C.set(V,this[V]),delete this[V]);C.size>0&&(this._$Ep=C)}createRenderRoot(){let C=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return b5(C,this.constructor.elementStyles),C}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(C=>C.hostConnected?.())}enableUpdating(C){}disconnectedCallback(){this._$EO?.forEach(C=>C.hostDisconnected?.())}attributeChangedCallback(C,H,V){this._$AK(C,V)}_$ET(C,H){let V=this.constructor.elementProperties.get(C),e=this.constructor._$Eu(C,V);if(e!==void 0&&V.reflect===!0){let M=(V.converter?.toAttribute!==void 0?V.converter:u1).toAttribute(H,V.type);this._$Em=C,M==null?this.removeAttribute(e):this.setAttribute(e,M),this._$Em=null}}_$AK(C,H){let V=this.constructor,e=V._$Eh.get(C);if(e!==void 0&&this._$Em!==e){let M=V.getPropertyOptions(e),t=typeof M.converter=="function"?{fromAttribute:M.converter}:M.converter?.fromAttribute!==void 0?M.converter:u1;this._$Em=e;let i=t.fromAttribute(H,M.type);this[e]=i??this._$Ej?.get(e)??i,this._$Em=null}}requestUpdate(C,H,V,e=!1,M){if(C!==void 0){let t=this.constructor;if(e===!1&&(M=this[C]),V??=t.getPropertyOptions(C),!((V.hasChanged??K1)(M,H)||V.useDefault&&V.reflect&&M===this._$Ej?.get(C)&&!this.hasAttribute(t._$Eu(C,V))))return;this.C(C,H,V)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(C,H,{useDefault:V,reflect:e,wrapped:M},t){V&&!(this._$Ej??=new Map).has(C)&&(this._$Ej.set(C,t??H??this[C]),M!==!0||t!==void 0)||(this._$AL.has(C)||(this.hasUpdated||V||(H=void 0),this._$AL.set(C,H)),e===!0&&this._$Em!==C&&(this._$Eq??=new Set).add(C))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(H){Promise.reject(H)}let C=this.scheduleUpdate();return C!=null&&await C,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[e,M]of this._$Ep)this[e]=M;this._$Ep=void 0}let V=this.constructor.elementProperties;if(V.size>0)for(let[e,M]of V){let{wrapped:t}=M,i=this[e];t!==!0||this._$AL.has(e)||i===void 0||this.C(e,void 0,M,i)}}let C=!1,H=this._$AL;try{C=this.shouldUpdate(H),C?(this.willUpdate(H),this._$EO?.forEach(V=>V.hostUpdate?.()),this.update(H)):this._$EM()}catch(V){throw C=!1,this._$EM(),V}C&&this._$AE(H)}willUpdate(C){}_$AE(C){this._$EO?.forEach(H=>H.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(C)),this.updated(C)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(C){return!0}update(C){this._$Eq&&=this._$Eq.forEach(H=>this._$ET(H,this[H])),this._$EM()}updated(C){}firstUpdated(C){}};j.elementStyles=[],j.shadowRootOptions={mode:"open"},j[x1("elementProperties")]=new Map,j[x1("finalized")]=new Map,$3?.({ReactiveElement:j}),(q1.reactiveElementVersions??=[]).push("2.1.2");var g2=globalThis,B5=L=>L,J1=g2.trustedTypes,T5=J1?J1.createPolicy("lit-html",{createHTML:L=>L}):void 0,f2="$lit$",Q=`lit$${Math.random().toFixed(9).slice(2)}$`,O2="?"+Q,N3=`<${O2}>`,V1=document,c1=()=>V1.createComment(""),S1=L=>L===null||typeof L!="object"&&typeof L!="function",k2=Array.isArray,$5=L=>k2(L)||typeof L?.[Symbol.iterator]=="function",h2=`[ 	
\f\r]`,Z1=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,F5=/-->/g,R5=/>/g,C1=RegExp(`>|${h2}(?:([^\\s"'>=/]+)(${h2}*=${h2}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),D5=/'/g,E5=/"/g,N5=/^(?:script|style|textarea|title)$/i,y2=L=>(C,...H)=>({_$litType$:L,strings:C,values:H}),A=y2(1),k0=y2(2),y0=y2(3),B=Symbol.for("lit-noChange"),d=Symbol.for("lit-nothing"),z5=new WeakMap,H1=V1.createTreeWalker(V1,129);function _5(L,C){if(!k2(L)||!L.hasOwnProperty("raw"))throw Error("invalid template strings array");return T5!==void 0?T5.createHTML(C):C}var W5=(L,C)=>{let H=L.length-1,V=[],e,M=C===2?"<svg>":C===3?"<math>":"",t=Z1;for(let i=0;i<H;i++){let a=L[i],o,p,n=-1,v=0;for(;v<a.length&&(t.lastIndex=v,p=t.exec(a),p!==null);)v=t.lastIndex,t===Z1?p[1]==="!--"?t=F5:p[1]!==void 0?t=R5:p[2]!==void 0?(N5.test(p[2])&&(e=RegExp("</"+p[2],"g")),t=C1):p[3]!==void 0&&(t=C1):t===C1?p[0]===">"?(t=e??Z1,n=-1):p[1]===void 0?n=-2:(n=t.lastIndex-p[2].length,o=p[1],t=p[3]===void 0?C1:p[3]==='"'?E5:D5):t===E5||t===D5?t=C1:t===F5||t===R5?t=Z1:(t=C1,e=void 0);let x=t===C1&&L[i+1].startsWith("/>")?" ":"";M+=t===Z1?a+N3:n>=0?(V.push(o),a.slice(0,n)+f2+a.slice(n)+Q+x):a+Q+(n===-2?i:x)}return[_5(L,M+(L[H]||"<?>")+(C===2?"</svg>":C===3?"</math>":"")),V]},h1=class L{constructor({strings:C,_$litType$:H},V){let e;this.parts=[];let M=0,t=0,i=C.length-1,a=this.parts,[o,p]=W5(C,H);if(this.el=L.createElement(o,V),H1.currentNode=this.el.content,H===2||H===3){let n=this.el.content.firstChild;n.replaceWith(...n.childNodes)}for(;(e=H1.nextNode())!==null&&a.length<i;){if(e.nodeType===1){if(e.hasAttributes())for(let n of e.getAttributeNames())if(n.endsWith(f2)){let v=p[t++],x=e.getAttribute(n).split(Q),P=/([.?@])?(.*)/.exec(v);a.push({type:1,index:M,name:P[2],strings:x,ctor:P[1]==="."?Y1:P[1]==="?"?C2:P[1]==="@"?H2:e1}),e.removeAttribute(n)}else n.startsWith(Q)&&(a.push({type:6,index:M}),e.removeAttribute(n));if(N5.test(e.tagName)){let n=e.textContent.split(Q),v=n.length-1;if(v>0){e.textContent=J1?J1.emptyScript:"";for(let x=0;x<v;x++)e.append(n[x],c1()),H1.nextNode(),a.push({type:2,index:++M});e.append(n[v],c1())}}}else if(e.nodeType===8)if(e.data===O2)a.push({type:2,index:M});else{let n=-1;for(;(n=e.data.indexOf(Q,n+1))!==-1;)a.push({type:7,index:M}),n+=Q.length-1}M++}}static createElement(C,H){let V=V1.createElement("template");return V.innerHTML=C,V}};function L1(L,C,H=L,V){if(C===B)return C;let e=V!==void 0?H._$Co?.[V]:H._$Cl,M=S1(C)?void 0:C._$litDirective$;return e?.constructor!==M&&(e?._$AO?.(!1),M===void 0?e=void 0:(e=new M(L),e._$AT(L,H,V)),V!==void 0?(H._$Co??=[])[V]=e:H._$Cl=e),e!==void 0&&(C=L1(L,e._$AS(L,C.values),e,V)),C}var X1=class{constructor(C,H){this._$AV=[],this._$AN=void 0,this._$AD=C,this._$AM=H}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(C){let{el:{content:H},parts:V}=this._$AD,e=(C?.creationScope??V1).importNode(H,!0);H1.currentNode=e;let M=H1.nextNode(),t=0,i=0,a=V[0];for(;a!==void 0;){if(t===a.index){let o;a.type===2?o=new o1(M,M.nextSibling,this,C):a.type===1?o=new a.ctor(M,a.name,a.strings,this,C):a.type===6&&(o=new V2(M,this,C)),this._$AV.push(o),a=V[++i]}t!==a?.index&&(M=H1.nextNode(),t++)}return H1.currentNode=V1,e}p(C){let H=0;for(let V of this._$AV)V!==void 0&&(V.strings!==void 0?(V._$AI(C,V,H),H+=V.strings.length-2):V._$AI(C[H])),H++}},o1=class L{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(C,H,V,e){this.type=2,this._$AH=d,this._$AN=void 0,this._$AA=C,this._$AB=H,this._$AM=V,this.options=e,this._$Cv=e?.isConnected??!0}get parentNode(){let C=this._$AA.parentNode,H=this._$AM;return H!==void 0&&C?.nodeType===11&&(C=H.parentNode),C}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(C,H=this){C=L1(this,C,H),S1(C)?C===d||C==null||C===""?(this._$AH!==d&&this._$AR(),this._$AH=d):C!==this._$AH&&C!==B&&this._(C):C._$litType$!==void 0?this.$(C):C.nodeType!==void 0?this.T(C):$5(C)?this.k(C):this._(C)}O(C){return this._$AA.parentNode.insertBefore(C,this._$AB)}T(C){this._$AH!==C&&(this._$AR(),this._$AH=this.O(C))}_(C){this._$AH!==d&&S1(this._$AH)?this._$AA.nextSibling.data=C:this.T(V1.createTextNode(C)),this._$AH=C}$(C){let{values:H,_$litType$:V}=C,e=typeof V=="number"?this._$AC(C):(V.el===void 0&&(V.el=h1.createElement(_5(V.h,V.h[0]),this.options)),V);if(this._$AH?._$AD===e)this._$AH.p(H);else{let M=new X1(e,this),t=M.u(this.options);M.p(H),this.T(t),this._$AH=M}}_$AC(C){let H=z5.get(C.strings);return H===void 0&&z5.set(C.strings,H=new h1(C)),H}k(C){k2(this._$AH)||(this._$AH=[],this._$AR());let H=this._$AH,V,e=0;for(let M of C)e===H.length?H.push(V=new L(this.O(c1()),this.O(c1()),this,this.options)):V=H[e],V._$AI(M),e++;e<H.length&&(this._$AR(V&&V._$AB.nextSibling,e),H.length=e)}_$AR(C=this._$AA.nextSibling,H){for(this._$AP?.(!1,!0,H);C!==this._$AB;){let V=B5(C).nextSibling;B5(C).remove(),C=V}}setConnected(C){this._$AM===void 0&&(this._$Cv=C,this._$AP?.(C))}},e1=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(C,H,V,e,M){this.type=1,this._$AH=d,this._$AN=void 0,this.element=C,this.name=H,this._$AM=e,this.options=M,V.length>2||V[0]!==""||V[1]!==""?(this._$AH=Array(V.length-1).fill(new String),this.strings=V):this._$AH=d}_$AI(C,H=this,V,e){let M=this.strings,t=!1;if(M===void 0)C=L1(this,C,H,0),t=!S1(C)||C!==this._$AH&&C!==B,t&&(this._$AH=C);else{let i=C,a,o;for(C=M[0],a=0;a<M.length-1;a++)o=L1(this,i[V+a],H,a),o===B&&(o=this._$AH[a]),t||=!S1(o)||o!==this._$AH[a],o===d?C=d:C!==d&&(C+=(o??"")+M[a+1]),this._$AH[a]=o}t&&!e&&this.j(C)}j(C){C===d?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,C??"")}},Y1=class extends e1{constructor(){super(...arguments),this.type=3}j(C){this.element[this.name]=C===d?void 0:C}},C2=class extends e1{constructor(){super(...arguments),this.type=4}j(C){this.element.toggleAttribute(this.name,!!C&&C!==d)}},H2=class extends e1{constructor(C,H,V,e,M){super(C,H,V,e,M),this.type=5}_$AI(C,H=this){if((C=L1(this,C,H,0)??d)===B)return;let V=this._$AH,e=C===d&&V!==d||C.capture!==V.capture||C.once!==V.once||C.passive!==V.passive,M=C!==d&&(V===d||e);e&&this.element.removeEventListener(this.name,this,V),M&&this.element.addEventListener(this.name,this,C),this._$AH=C}handleEvent(C){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,C):this._$AH.handleEvent(C)}},V2=class{constructor(C,H,V){this.element=C,this.type=6,this._$AN=void 0,this._$AM=H,this.options=V}get _$AU(){return this._$AM._$AU}_$AI(C){L1(this,C)}},I5={M:f2,P:Q,A:O2,C:1,L:W5,R:X1,D:$5,V:L1,I:o1,H:e1,N:C2,U:H2,B:Y1,F:V2},_3=g2.litHtmlPolyfillSupport;_3?.(h1,o1),(g2.litHtmlVersions??=[]).push("3.3.3");var U5=(L,C,H)=>{let V=H?.renderBefore??C,e=V._$litPart$;if(e===void 0){let M=H?.renderBefore??null;V._$litPart$=e=new o1(C.insertBefore(c1(),M),M,void 0,H??{})}return e._$AI(L),e};var b2=globalThis,b=class extends j{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let C=super.createRenderRoot();return this.renderOptions.renderBefore??=C.firstChild,C}update(C){let H=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(C),this._$Do=U5(H,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return B}};b._$litElement$=!0,b.finalized=!0,b2.litElementHydrateSupport?.({LitElement:b});var W3=b2.litElementPolyfillSupport;W3?.({LitElement:b});(b2.litElementVersions??=[]).push("4.2.2");var O=L=>(C,H)=>{H!==void 0?H.addInitializer(()=>{customElements.define(L,C)}):customElements.define(L,C)};var I3={attribute:!0,type:String,converter:u1,reflect:!1,hasChanged:K1},U3=(L=I3,C,H)=>{let{kind:V,metadata:e}=H,M=globalThis.litPropertyMetadata.get(e);if(M===void 0&&globalThis.litPropertyMetadata.set(e,M=new Map),V==="setter"&&((L=Object.create(L)).wrapped=!0),M.set(H.name,L),V==="accessor"){let{name:t}=H;return{set(i){let a=C.get.call(this);C.set.call(this,i),this.requestUpdate(t,a,L,!0,i)},init(i){return i!==void 0&&this.C(t,void 0,L,i),i}}}if(V==="setter"){let{name:t}=H;return function(i){let a=this[t];C.call(this,i),this.requestUpdate(t,a,L,!0,i)}}throw Error("Unsupported decorator location: "+V)};function D(L){return(C,H)=>typeof H=="object"?U3(L,C,H):((V,e,M)=>{let t=e.hasOwnProperty(M);return e.constructor.createProperty(M,V),t?Object.getOwnPropertyDescriptor(e,M):void 0})(L,C,H)}function f(L){return D({...L,state:!0,attribute:!1})}var M1=(L,C,H)=>(H.configurable=!0,H.enumerable=!0,Reflect.decorate&&typeof C!="object"&&Object.defineProperty(L,C,H),H);function I(L,C){return(H,V,e)=>{let M=t=>t.renderRoot?.querySelector(L)??null;if(C){let{get:t,set:i}=typeof V=="object"?H:e??(()=>{let a=Symbol();return{get(){return this[a]},set(o){this[a]=o}}})();return M1(H,V,{get(){let a=t.call(this);return a===void 0&&(a=M(this),(a!==null||this.hasUpdated)&&i.call(this,a)),a}})}return M1(H,V,{get(){return M(this)}})}}var q={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},A1=L=>(...C)=>({_$litDirective$:L,values:C}),J=class{constructor(C){}get _$AU(){return this._$AM._$AU}_$AT(C,H,V){this._$Ct=C,this._$AM=H,this._$Ci=V}_$AS(C,H){return this.update(C,H)}update(C,H){return this.render(...H)}};var{I:s7}=I5;var G5=L=>L.strings===void 0;var G3={},L2=(L,C=G3)=>L._$AH=C;var g1=A1(class extends J{constructor(){super(...arguments),this.key=d}render(L,C){return this.key=L,C}update(L,[C,H]){return C!==this.key&&(L2(L),this.key=C),H}});var j5={"tab.today":"Heute","tab.planned":"Geplant","tab.activity":"Aktivität","tab.memory":"Wissen","tab.guide":"Hilfe","tab.settings":"Einstellungen",sidebar:"Seitenleiste öffnen",server:"Welche Hestia","link.connecting":"Verbindung zu Hestia …","link.down":"Hestia antwortet nicht. Diese Seite macht von selbst weiter, sobald sie zurück ist.","link.refused":"Hestia lehnt den API-Schlüssel ab. Ein Administrator kann ihn unter Einstellungen, Geräte & Dienste neu eingeben.","link.too_old":"Diese Hestia ist zu alt für diese Seite. Aktualisiere sie, dann macht die Seite von selbst weiter.","error.unreachable":"Hestia hat nicht geantwortet. Versuche es gleich noch einmal.","error.server":"In Hestia ist etwas schiefgegangen. Näheres steht im Protokoll.","error.unsupported":"Diese Hestia ist dafür zu alt. Aktualisiere sie.","error.forbidden":"Das darf nur ein Administrator.","error.conflict":"Jemand hat das inzwischen geändert.","error.gone":"Das wurde inzwischen geändert oder entfernt.","error.no_days":"Wähle mindestens einen Tag.","conflict.now":"Jetzt steht dort: {text}","conflict.overwrite":"Meins trotzdem speichern",add:"Hinzufügen",edit:"Bearbeiten",save:"Speichern",saved:"Erledigt.",cancel:"Abbrechen",delete:"Löschen",remove:"Entfernen",forget:"Vergessen",dismiss:"Ausblenden",undo:"Rückgängig",retry:"Erneut versuchen",yes:"Ja",no:"Nein",more:"Mehr",show_more:"Mehr anzeigen",see_all:"Alle",search:"Suchen",pause:"Pausieren",paused:"Pausiert",resume:"Fortsetzen",run:"Ausführen",stop:"Stopp",ringing:"Klingelt",snooze:"10 Minuten schlummern",extend:"Eine Minute mehr",skip:"Nächstes Mal auslassen",unskip:"Nicht mehr auslassen",private:"Privat","owner.all":"Haushalt","owner.you":"Deins","place.sidebar":"Benachrichtigungen","place.public":"Benachrichtigungen, für alle sichtbar","ask.label":"Sag oder frag etwas …","ask.send":"Senden","ask.preview":"Zeigen, was passieren würde","ask.go":"Ausführen","would.act":"Noch ist nichts passiert. Hestia hat verstanden:","would.answer":"Hestia würde antworten:","would.ask":"Hestia würde erst fragen:","would.refuse":"Damit würde Hestia nichts tun.","would.use_model":"Das ist keine alltägliche Bitte und ginge an das Modell.","detail.note":"Erinnerung","detail.name":"Name","detail.lasts":"Wie lange","detail.due":"Wann","detail.fits":"Ändern oder entfernen","detail.rule":"Überwachung","detail.fact":"Merken","welcome.title":"Probiere Hestia aus","welcome.text":"Timer, Wecker und Erinnerungen erscheinen hier, ob per Sprache oder oben gestellt. Wähle einen Satz, um zu sehen, was er täte.","today.attention":"Braucht Aufmerksamkeit","today.rung":"Gerade eben","today.next":"Demnächst","today.watching":"Im Blick","problem.home":"Hestia erreicht Home Assistant nicht","problem.model":"Kein Modell antwortet. Alltägliches geht weiterhin.","problem.storage":"Hestia hat Probleme mit dem Speicher","problem.other":"Funktioniert nicht: {name}","problem.missed":"Verpasst oder verspätet. Fällig war: {when}",reminders:"Erinnerungen",alarms:"Wecker",timers:"Timer",watches:"Überwachungen",routines:"Routinen",actions:"Später im Haus",facts:"Fakten",phrases:"Gelernte Sätze",models:"Modelle","kind.reminder":"Erinnerung","kind.alarm":"Wecker","kind.timer":"Timer","add.reminder":"Erinnerung hinzufügen","add.alarm":"Wecker hinzufügen","add.timer":"Timer hinzufügen","add.watch":"Überwachung hinzufügen","add.routine":"Routine hinzufügen","add.fact":"Fakt hinzufügen","add.phrase":"Satz hinzufügen","add.model":"Modell hinzufügen","add.sensitive":"Geschütztes Gerät hinzufügen","add.denylist":"Gesperrtes Gerät hinzufügen","add.cloud_cameras":"Kamera hinzufügen","empty.next":"Kein Wecker und keine Erinnerung ist gestellt.","empty.reminders":"Probiere „Erinnere mich morgen um 9 Uhr an den Zahnarzt“.","empty.alarms":"Probiere „Weck mich um 7 Uhr“.","empty.timers":"Probiere „Stelle einen Timer auf 10 Minuten“.","empty.watches":"Hestia kann ein Gerät im Blick behalten und Bescheid sagen, wenn es sich ändert.","empty.routines":"Ein Stichwort wie „Filmabend“ kann mehreres erledigen.","empty.activity":"Bisher wurde nichts gefragt.","empty.found":"Keine Treffer.","empty.facts":"Hier steht, was Hestia sich merken soll.","empty.phrases":"Bring Hestia bei, wie ihr zu Hause Dinge sagt.","empty.examples":"Beispiele erscheinen, sobald Hestia das Haus sieht.","empty.declined":"In letzter Zeit nichts.","empty.models":"Alltägliches braucht kein Modell. Füge für alles andere eines hinzu.","field.name":"Name (optional)","field.note":"Was","field.minutes":"Minuten","field.repeat":"Wiederholen","field.hour":"Stunde","field.minute":"Minute","field.date":"Datum","field.date_optional":"Datum (optional)","field.days":"Tage","field.zone":"Das ist die Uhrzeit zu Hause ({zone}).","field.place":"Wo es ankommt","field.shared":"Für den ganzen Haushalt","field.said":"Wenn jemand sagt","field.meant":"Bedeutet das","field.fact":"Was gemerkt werden soll","repeat.once":"Einmal","repeat.week":"An bestimmten Tagen","repeat.month":"Jeden Monat","repeat.year":"Jedes Jahr","repeat.on":"Jeden {days}","repeat.daily":"Täglich","repeat.weekdays":"Wochentags","repeat.weekends":"Am Wochenende","watch.sentence":"Sag es in einem Satz","watch.above":"Über","watch.below":"Unter","watch.minutes":"Erst nach so vielen Minuten","watch.note":"Außerdem sagen (optional)","watch.standing":"Jedes Mal, nicht nur einmal","watch.lost":"Kein Wert von {names}","routine.steps":"Tu das, eine Bitte pro Zeile","filter.all":"Alle","filter.mine":"Meine","filter.changes":"Geräte","filter.problems":"Probleme","filter.model":"Mit Modell","activity.no_model":"Ohne Modell","activity.private":"Eine private Bitte","activity.unattended":"Automatisch erledigt","activity.button":"Auf dieser Seite","activity.change":"Eine Änderung im Haus","activity.erase":"Wortlaut löschen","activity.ask_erase":"Das Gesagte aus dieser Liste löschen? Das lässt sich nicht rückgängig machen.","channel.cli":"Terminal","channel.telegram":"Telegram","channel.discord":"Discord","channel.mcp":"Ein anderer Agent","channel.slack":"Slack","status.already_so":"war schon so","status.changed":"geändert","status.under_way":"läuft","status.sent":"gesendet","status.not_confirmed":"hat nicht reagiert","status.unavailable":"nicht verfügbar","status.refused":"abgelehnt","fact.outside":"Kann von einer Webseite oder Datei stammen","phrase.hint":"Gib die Bedeutung in Worten an, die Hestia schon versteht. Dann können alle im Haus den Satz nutzen.",persona:"Persönlichkeit","persona.hint":"Wie ein Modell sprechen und sich verhalten soll.",brain:"Gehirn","brain.hint":"Persönlichkeit, gemeinsames Wissen, Fähigkeiten und Routinen als eine signierte Datei. Schlüssel und Privates bleiben hier.","brain.export":"Exportieren","brain.import":"Importieren","brain.download":"Herunterladen","brain.rollback":"Letzten Import zurücknehmen","brain.ask_rollback":"Die Dateien wiederherstellen, die der letzte Import geändert hat?","brain.unencrypted":"Die Datei ist nicht verschlüsselt. Wer sie hat, kann das Wissen des Haushalts lesen.","brain.files":"Dateien","brain.left_out":"Ausgelassen","brain.too_large":"Die Datei ist größer als 3 MB. Installiere sie mit „hestia brain install“.","brain.known":"Signiert von {key}, von dem du schon importiert hast.","brain.unknown":"Signiert von {key}, der hier noch unbekannt ist.","brain.unsigned":"Sie ist nicht signiert. Jeder könnte sie erstellt oder verändert haben.","brain.create":"neu","brain.replace":"ersetzt, mit Sicherung","brain.merge":"zusammengeführt, mit Sicherung","brain.none":"unverändert","brain.servers":"Programme, die gestartet oder erreicht werden","brain.paused":"Kommt pausiert an","brain.warnings":"Zu beachten","guide.title":"Was kann ich sagen?","guide.hint":"Das funktioniert in diesem Haus, ohne Modell. Wähle einen Satz, um zu sehen, was er täte.","guide.declined":"Zuletzt nicht verstanden","guide.teach":"Beibringen","guide.collisions":"Doppelte Namen","guide.collisions_hint":"Hestia kann diese nicht unterscheiden. Gib einem einen anderen Namen oder Raum.","guide.unexposed":"Nicht freigegeben","guide.unexposed_hint":"Hestia kann diese erst nutzen, wenn sie für Assist freigegeben sind.","guide.expose":"Freigeben","guide.open":"Einstellungen öffnen","topic.lights":"Licht","topic.climate":"Heizen und Kühlen","topic.covers":"Rollläden","topic.lists":"Listen","topic.time":"Timer und Erinnerungen","topic.questions":"Fragen","topic.devices":"Geräte","topic.doors":"Türen","topic.media":"Musik und TV","topic.scenes":"Szenen",health:"Zustand","health.ok":"Zuletzt keine Probleme","models.hint":"Für alles, was nicht alltäglich ist. Jedes springt für das darüber ein.","model.provider":"Anbieter","model.own":"Eigener Server (Ollama, llama.cpp …)","model.cloud":"Anfragen, die ein Modell brauchen, verlassen das Haus, samt zugehörigen Gerätezuständen und Fakten.","model.url":"Adresse","model.key":"API-Schlüssel (wird nie wieder angezeigt)","model.key_optional":"API-Schlüssel (falls nötig)","model.name":"Modell","model.name_optional":"Modell (leer lassen, dann wählt Hestia)","model.find":"Modelle suchen","model.found":"Gefundene Modelle: {count}. Wähle oben eines.","model.test":"Testen","model.testing":"Test läuft …","model.has_key":"Schlüssel gespeichert","model.earlier":"Nach oben","model.later":"Nach unten","model.ask_remove":"{name} entfernen? Ein sonst ungenutzter Schlüssel wird mit gelöscht.","rules.sensitive":"Geschützte Geräte","rules.sensitive_hint":"Hestia fragt nach, außer jemand hat Gerät und Aktion ausdrücklich genannt.","rules.always":"Auch dann nachfragen","rules.built_in":"Immer geschützt","rules.denylist":"Gesperrte Geräte","rules.denylist_hint":"Diese nennt, liest und steuert Hestia nie.","rules.cloud_cameras":"Kameras und die Cloud","rules.cloud_cameras_hint":"Ein Cloud-Modell darf nur Bilder der hier genannten Kameras sehen.","rules.device":"Gerät","rules.pattern":"Gib den Namen ein, oder ein Muster wie switch.garage_*","rules.unknown":"Es gibt kein Gerät namens {name}.","rules.ask_remove":"{name} von dieser Liste nehmen?",usage:"Die letzten 30 Tage","usage.summary":"Anfragen: {count}. Ohne Modell beantwortet: {share}.","usage.requests":"Anfragen","usage.speed":"Mittlere Antwortzeit","usage.tokens":"Tokens","usage.declined":"Nicht verstanden","usage.sent":"Gesendet","usage.received":"Empfangen","voice.title":"Mit Hestia sprechen","voice.text":"Noch kein Sprachassistent nutzt Hestia. Mit einem Schritt antwortet sie in Assist und an deinen Lautsprechern.","voice.set_up":"Einrichten"};var f1={"tab.today":"Today","tab.planned":"Planned","tab.activity":"Activity","tab.memory":"Memory","tab.guide":"Help","tab.settings":"Settings",sidebar:"Open the sidebar",server:"Which Hestia","link.connecting":"Connecting to Hestia…","link.down":"Hestia is not answering. This page will carry on by itself when it is back.","link.refused":"Hestia does not accept the API key. An administrator can enter it again under Settings, Devices & services.","link.too_old":"This Hestia is too old for this page. Update it, and the page will carry on by itself.","error.unreachable":"Hestia did not answer. Try again in a moment.","error.server":"Something went wrong inside Hestia. Its log says what.","error.unsupported":"This Hestia is too old for that. Update it.","error.forbidden":"Only an administrator may do that.","error.conflict":"Somebody has changed this meanwhile.","error.gone":"This has been changed or removed meanwhile.","error.no_days":"Choose at least one day.","conflict.now":"It is now: {text}","conflict.overwrite":"Save mine anyway",add:"Add",edit:"Edit",save:"Save",saved:"Done.",cancel:"Cancel",delete:"Delete",remove:"Remove",forget:"Forget",dismiss:"Dismiss",undo:"Undo",retry:"Try again",yes:"Yes",no:"No",more:"More",show_more:"Show more",see_all:"See all",search:"Search",pause:"Pause",paused:"Paused",resume:"Resume",run:"Run",stop:"Stop",ringing:"Ringing",snooze:"Snooze for 10 minutes",extend:"Add a minute",skip:"Skip the next",unskip:"Stop skipping",private:"Private","owner.all":"Household","owner.you":"Yours","place.sidebar":"Notifications","place.public":"Notifications, which everyone sees","ask.label":"Ask or tell Hestia…","ask.send":"Send","ask.preview":"Show what it would do","ask.go":"Go ahead","would.act":"Nothing is done yet. Hestia understood:","would.answer":"Hestia would answer:","would.ask":"Hestia would first ask:","would.refuse":"Hestia would do nothing with this.","would.use_model":"This is not an everyday request, so it would go to the model.","detail.note":"Reminder","detail.name":"Name","detail.lasts":"How long","detail.due":"When","detail.fits":"Change or remove","detail.rule":"Watch","detail.fact":"Remember","welcome.title":"Try Hestia","welcome.text":"Timers, alarms and reminders will appear here, whether you set them by voice or above. Pick a sentence to see what it would do.","today.attention":"Needs attention","today.rung":"Just now","today.next":"Coming up","today.watching":"Watching","problem.home":"Hestia cannot reach Home Assistant","problem.model":"No model is answering. Everyday requests still work.","problem.storage":"Hestia has trouble with its disk","problem.other":"Not working: {name}","problem.missed":"Missed or late. It was due: {when}",reminders:"Reminders",alarms:"Alarms",timers:"Timers",watches:"Watches",routines:"Routines",actions:"Later in the house",facts:"Facts",phrases:"Taught phrases",models:"Models","kind.reminder":"Reminder","kind.alarm":"Alarm","kind.timer":"Timer","add.reminder":"Add a reminder","add.alarm":"Add an alarm","add.timer":"Add a timer","add.watch":"Add a watch","add.routine":"Add a routine","add.fact":"Add a fact","add.phrase":"Add a phrase","add.model":"Add a model","add.sensitive":"Add a guarded device","add.denylist":"Add a denied device","add.cloud_cameras":"Add a camera","empty.next":"No alarm or reminder is set.","empty.reminders":"Try “Remind me to call the dentist tomorrow at 9”.","empty.alarms":"Try “Wake me at 7 on weekdays”.","empty.timers":"Try “Set a timer for 10 minutes”.","empty.watches":"Hestia can keep an eye on a device. Try “Tell me when the garage door opens”.","empty.routines":"One phrase, such as “movie time”, can do several things.","empty.activity":"Nothing has been asked yet.","empty.found":"Nothing matches.","empty.facts":"Try “Remember that the spare key is with the neighbours”.","empty.phrases":"Teach Hestia your household’s own ways to say things.","empty.examples":"Examples will appear when Hestia can see the house.","empty.declined":"Nothing lately.","empty.models":"Everyday requests need no model. Add one for everything else.","field.name":"Name (optional)","field.note":"What","field.minutes":"Minutes","field.repeat":"Repeat","field.hour":"Hour","field.minute":"Minute","field.date":"Date","field.date_optional":"Date (optional)","field.days":"Days","field.zone":"This is the time at home ({zone}).","field.place":"Where it is heard","field.shared":"For the whole household","field.said":"When somebody says","field.meant":"It means","field.fact":"What to remember","repeat.once":"Once","repeat.week":"On chosen days","repeat.month":"Every month","repeat.year":"Every year","repeat.on":"Every {days}","repeat.daily":"Every day","repeat.weekdays":"Weekdays","repeat.weekends":"Weekends","watch.sentence":"Say it in a sentence","watch.above":"Above","watch.below":"Below","watch.minutes":"Only after this many minutes","watch.note":"Also say (optional)","watch.standing":"Every time, not only once","watch.lost":"No reading from {names}","routine.steps":"Do this, one request to a line","filter.all":"All","filter.mine":"Mine","filter.changes":"Devices","filter.problems":"Problems","filter.model":"With a model","activity.no_model":"No model","activity.private":"A private request","activity.unattended":"Done automatically","activity.button":"On this page","activity.change":"A change in the house","activity.erase":"Erase the words","activity.ask_erase":"Erase what was said from this list? That cannot be undone.","channel.cli":"Terminal","channel.telegram":"Telegram","channel.discord":"Discord","channel.mcp":"Another agent","channel.slack":"Slack","status.already_so":"already so","status.changed":"changed","status.under_way":"under way","status.sent":"sent","status.not_confirmed":"did not respond","status.unavailable":"unavailable","status.refused":"refused","fact.outside":"May come from a web page or a file","phrase.hint":"Give the meaning in words that Hestia already understands. Everyone in the house can then use the phrase.",persona:"Persona","persona.hint":"How a model should speak and behave.",brain:"Brain","brain.hint":"The persona, shared memory, skills and routines, as one signed file. Keys and private things stay here.","brain.export":"Export","brain.import":"Import","brain.download":"Download","brain.rollback":"Undo the last import","brain.ask_rollback":"Put back the files that the last import changed?","brain.unencrypted":"The file is not encrypted. Whoever has it can read the household’s memory.","brain.files":"Files","brain.left_out":"Left out","brain.too_large":"That file is over 3 MB. Install it with “hestia brain install”.","brain.known":"Signed by {key}, which you have imported from before.","brain.unknown":"Signed by {key}, which is new to this home.","brain.unsigned":"It is not signed, so anyone could have made or changed it.","brain.create":"new","brain.replace":"replaced, with a backup","brain.merge":"merged, with a backup","brain.none":"unchanged","brain.servers":"Programs that it will run or reach","brain.paused":"Arrives paused","brain.warnings":"Take note","guide.title":"What can I say?","guide.hint":"These work in this house, with no model. Pick one to see what it would do.","guide.declined":"Not understood lately","guide.teach":"Teach it","guide.collisions":"Names that collide","guide.collisions_hint":"Hestia cannot tell these apart. Give one another name or room.","guide.unexposed":"Not exposed","guide.unexposed_hint":"Hestia cannot use these until they are exposed to Assist.","guide.expose":"Expose","guide.open":"Open its settings","topic.lights":"Lights","topic.climate":"Heating and cooling","topic.covers":"Blinds","topic.lists":"Lists","topic.time":"Timers and reminders","topic.questions":"Questions","topic.devices":"Devices","topic.doors":"Doors","topic.media":"Music and TV","topic.scenes":"Scenes",health:"Health","health.ok":"No problems lately","models.hint":"For anything beyond everyday requests. If one fails, the next takes over.","model.provider":"Provider","model.own":"My own server (Ollama, llama.cpp…)","model.cloud":"Requests that need a model will leave the house, with the device states and facts that they concern.","model.url":"Address","model.key":"API key (never shown again)","model.key_optional":"API key (if it needs one)","model.name":"Model","model.name_optional":"Model (leave empty to let Hestia choose)","model.find":"Find models","model.found":"Models found: {count}. Choose one above.","model.test":"Test","model.testing":"Testing…","model.has_key":"Key stored","model.earlier":"Move up","model.later":"Move down","model.ask_remove":"Remove {name}? A key that nothing else uses goes with it.","rules.sensitive":"Guarded devices","rules.sensitive_hint":"Hestia asks first, unless a person has named the device and the action in so many words.","rules.always":"Ask first even then","rules.built_in":"Always guarded","rules.denylist":"Denied devices","rules.denylist_hint":"Hestia never lists, reads or controls these.","rules.cloud_cameras":"Cameras and the cloud","rules.cloud_cameras_hint":"A cloud model may see pictures only from the cameras listed here.","rules.device":"Device","rules.pattern":"Type its name, or a pattern such as switch.garage_*","rules.unknown":"There is no device called {name}.","rules.ask_remove":"Take {name} off this list?",usage:"The last 30 days","usage.summary":"Requests: {count}. Answered with no model: {share}.","usage.requests":"Requests","usage.speed":"Median time to answer","usage.tokens":"Tokens","usage.declined":"Not understood","usage.sent":"Sent","usage.received":"Received","voice.title":"Talk to Hestia","voice.text":"No voice assistant uses Hestia yet. One step makes it answer in Assist and at your speakers.","voice.set_up":"Set up"};var Q5={"tab.today":"Hoy","tab.planned":"Previsto","tab.activity":"Actividad","tab.memory":"Memoria","tab.guide":"Ayuda","tab.settings":"Ajustes",sidebar:"Abrir la barra lateral",server:"Qué Hestia","link.connecting":"Conectando con Hestia…","link.down":"Hestia no responde. Esta página continuará sola cuando vuelva.","link.refused":"Hestia no acepta la clave API. Un administrador puede volver a introducirla en Ajustes, Dispositivos y servicios.","link.too_old":"Esta Hestia es demasiado antigua para esta página. Actualízala y la página continuará sola.","error.unreachable":"Hestia no ha respondido. Inténtalo de nuevo en un momento.","error.server":"Algo ha fallado en Hestia. Consulta su registro.","error.unsupported":"Esta Hestia es demasiado antigua para eso. Actualízala.","error.forbidden":"Solo un administrador puede hacerlo.","error.conflict":"Alguien lo ha cambiado mientras tanto.","error.gone":"Se ha cambiado o eliminado mientras tanto.","error.no_days":"Elige al menos un día.","conflict.now":"Ahora es: {text}","conflict.overwrite":"Guardar de todos modos",add:"Añadir",edit:"Editar",save:"Guardar",saved:"Hecho.",cancel:"Cancelar",delete:"Eliminar",remove:"Quitar",forget:"Olvidar",dismiss:"Descartar",undo:"Deshacer",retry:"Reintentar",yes:"Sí",no:"No",more:"Más",show_more:"Mostrar más",see_all:"Ver todo",search:"Buscar",pause:"Pausar",paused:"En pausa",resume:"Reanudar",run:"Ejecutar",stop:"Parar",ringing:"Sonando",snooze:"Posponer 10 minutos",extend:"Añadir un minuto",skip:"Saltar la próxima vez",unskip:"Dejar de saltar",private:"Privado","owner.all":"Toda la casa","owner.you":"Tuyo","place.sidebar":"Notificaciones","place.public":"Notificaciones, visibles para todos","ask.label":"Dile algo a Hestia…","ask.send":"Enviar","ask.preview":"Mostrar qué haría","ask.go":"Adelante","would.act":"Aún no se ha hecho nada. Hestia ha entendido:","would.answer":"Hestia respondería:","would.ask":"Hestia preguntaría primero:","would.refuse":"Hestia no haría nada con esto.","would.use_model":"No es una petición habitual, así que iría al modelo.","detail.note":"Recordatorio","detail.name":"Nombre","detail.lasts":"Duración","detail.due":"Cuándo","detail.fits":"Cambiar o eliminar","detail.rule":"Vigilancia","detail.fact":"Recordar","welcome.title":"Prueba Hestia","welcome.text":"Aquí aparecerán temporizadores, alarmas y recordatorios, creados por voz o arriba. Elige una frase para ver qué haría.","today.attention":"Requiere atención","today.rung":"Ahora mismo","today.next":"Próximamente","today.watching":"Vigilando","problem.home":"Hestia no puede conectar con Home Assistant","problem.model":"Ningún modelo responde. Las peticiones habituales siguen funcionando.","problem.storage":"Hestia tiene problemas con el disco","problem.other":"No funciona: {name}","problem.missed":"Perdido o con retraso. Previsto: {when}",reminders:"Recordatorios",alarms:"Alarmas",timers:"Temporizadores",watches:"Vigilancias",routines:"Rutinas",actions:"Más tarde en casa",facts:"Datos",phrases:"Frases aprendidas",models:"Modelos","kind.reminder":"Recordatorio","kind.alarm":"Alarma","kind.timer":"Temporizador","add.reminder":"Añadir un recordatorio","add.alarm":"Añadir una alarma","add.timer":"Añadir un temporizador","add.watch":"Añadir una vigilancia","add.routine":"Añadir una rutina","add.fact":"Añadir un dato","add.phrase":"Añadir una frase","add.model":"Añadir un modelo","add.sensitive":"Añadir un dispositivo protegido","add.denylist":"Añadir un dispositivo prohibido","add.cloud_cameras":"Añadir una cámara","empty.next":"No hay alarmas ni recordatorios.","empty.reminders":"Prueba «Recuérdame llamar al dentista mañana a las 9».","empty.alarms":"Prueba «Despiértame a las 7».","empty.timers":"Prueba «Pon un temporizador de 10 minutos».","empty.watches":"Hestia puede vigilar un dispositivo y avisarte cuando cambie.","empty.routines":"Una frase, como «hora de cine», puede hacer varias cosas.","empty.activity":"Aún no se ha pedido nada.","empty.found":"No hay resultados.","empty.facts":"Aquí aparece lo que pidas a Hestia que recuerde.","empty.phrases":"Enseña a Hestia cómo decís las cosas en casa.","empty.examples":"Aparecerán ejemplos cuando Hestia vea la casa.","empty.declined":"Nada últimamente.","empty.models":"Las peticiones habituales no necesitan modelo. Añade uno para lo demás.","field.name":"Nombre (opcional)","field.note":"Qué","field.minutes":"Minutos","field.repeat":"Repetir","field.hour":"Hora","field.minute":"Minuto","field.date":"Fecha","field.date_optional":"Fecha (opcional)","field.days":"Días","field.zone":"Es la hora de casa ({zone}).","field.place":"Dónde se recibe","field.shared":"Para toda la casa","field.said":"Cuando alguien diga","field.meant":"Significa","field.fact":"Qué recordar","repeat.once":"Una vez","repeat.week":"Los días elegidos","repeat.month":"Cada mes","repeat.year":"Cada año","repeat.on":"Cada {days}","repeat.daily":"Todos los días","repeat.weekdays":"Entre semana","repeat.weekends":"Fines de semana","watch.sentence":"Dilo en una frase","watch.above":"Por encima de","watch.below":"Por debajo de","watch.minutes":"Solo después de estos minutos","watch.note":"Decir también (opcional)","watch.standing":"Cada vez, no solo una","watch.lost":"Sin lectura de {names}","routine.steps":"Haz esto, una petición por línea","filter.all":"Todo","filter.mine":"Mías","filter.changes":"Dispositivos","filter.problems":"Problemas","filter.model":"Con modelo","activity.no_model":"Sin modelo","activity.private":"Una petición privada","activity.unattended":"Hecho automáticamente","activity.button":"En esta página","activity.change":"Un cambio en la casa","activity.erase":"Borrar el texto","activity.ask_erase":"¿Borrar de esta lista lo que se dijo? No se puede deshacer.","channel.cli":"Terminal","channel.telegram":"Telegram","channel.discord":"Discord","channel.mcp":"Otro agente","channel.slack":"Slack","status.already_so":"ya estaba así","status.changed":"cambiado","status.under_way":"en curso","status.sent":"enviado","status.not_confirmed":"no respondió","status.unavailable":"no disponible","status.refused":"rechazado","fact.outside":"Puede venir de una web o un archivo","phrase.hint":"Da el significado con palabras que Hestia ya entienda. Toda la casa podrá usar la frase.",persona:"Personalidad","persona.hint":"Cómo debe hablar y comportarse un modelo.",brain:"Cerebro","brain.hint":"Personalidad, memoria común, habilidades y rutinas en un archivo firmado. Las claves y lo privado se quedan aquí.","brain.export":"Exportar","brain.import":"Importar","brain.download":"Descargar","brain.rollback":"Deshacer la última importación","brain.ask_rollback":"¿Restaurar los archivos que cambió la última importación?","brain.unencrypted":"El archivo no está cifrado. Quien lo tenga puede leer la memoria de la casa.","brain.files":"Archivos","brain.left_out":"Excluido","brain.too_large":"El archivo supera los 3 MB. Instálalo con «hestia brain install».","brain.known":"Firmado por {key}, de quien ya has importado.","brain.unknown":"Firmado por {key}, nuevo en esta casa.","brain.unsigned":"No está firmado: cualquiera pudo crearlo o cambiarlo.","brain.create":"nuevo","brain.replace":"reemplazado, con copia","brain.merge":"combinado, con copia","brain.none":"sin cambios","brain.servers":"Programas que ejecutará o contactará","brain.paused":"Llega en pausa","brain.warnings":"Ten en cuenta","guide.title":"¿Qué puedo decir?","guide.hint":"Funcionan en esta casa, sin modelo. Elige una para ver qué haría.","guide.declined":"No entendido últimamente","guide.teach":"Enseñar","guide.collisions":"Nombres repetidos","guide.collisions_hint":"Hestia no puede distinguirlos. Cambia el nombre o la habitación de uno.","guide.unexposed":"No expuestos","guide.unexposed_hint":"Hestia no puede usarlos hasta que se expongan a Assist.","guide.expose":"Exponer","guide.open":"Abrir sus ajustes","topic.lights":"Luces","topic.climate":"Climatización","topic.covers":"Persianas","topic.lists":"Listas","topic.time":"Temporizadores y recordatorios","topic.questions":"Preguntas","topic.devices":"Dispositivos","topic.doors":"Puertas","topic.media":"Música y TV","topic.scenes":"Escenas",health:"Estado","health.ok":"Sin problemas recientes","models.hint":"Para lo que no es habitual. Cada uno sustituye al anterior si falla.","model.provider":"Proveedor","model.own":"Mi servidor (Ollama, llama.cpp…)","model.cloud":"Las peticiones que necesiten un modelo saldrán de casa, con los estados y datos relacionados.","model.url":"Dirección","model.key":"Clave API (no se volverá a mostrar)","model.key_optional":"Clave API (si hace falta)","model.name":"Modelo","model.name_optional":"Modelo (vacío: elige Hestia)","model.find":"Buscar modelos","model.found":"Modelos encontrados: {count}. Elige uno arriba.","model.test":"Probar","model.testing":"Probando…","model.has_key":"Clave guardada","model.earlier":"Subir","model.later":"Bajar","model.ask_remove":"¿Quitar {name}? Si nada más usa su clave, se borrará.","rules.sensitive":"Dispositivos protegidos","rules.sensitive_hint":"Hestia pregunta antes, salvo que alguien nombre expresamente el dispositivo y la acción.","rules.always":"Preguntar también entonces","rules.built_in":"Siempre protegido","rules.denylist":"Dispositivos prohibidos","rules.denylist_hint":"Hestia nunca los nombra, lee ni controla.","rules.cloud_cameras":"Cámaras y la nube","rules.cloud_cameras_hint":"Un modelo en la nube solo puede ver imágenes de las cámaras de esta lista.","rules.device":"Dispositivo","rules.pattern":"Escribe su nombre, o un patrón como switch.garage_*","rules.unknown":"No hay ningún dispositivo llamado {name}.","rules.ask_remove":"¿Quitar {name} de esta lista?",usage:"Los últimos 30 días","usage.summary":"Peticiones: {count}. Resueltas sin modelo: {share}.","usage.requests":"Peticiones","usage.speed":"Tiempo de respuesta mediano","usage.tokens":"Tokens","usage.declined":"No entendidas","usage.sent":"Enviados","usage.received":"Recibidos","voice.title":"Habla con Hestia","voice.text":"Ningún asistente de voz usa Hestia todavía. Con un paso responderá en Assist y en tus altavoces.","voice.set_up":"Configurar"};var q5={"tab.today":"Aujourd’hui","tab.planned":"Prévu","tab.activity":"Activité","tab.memory":"Mémoire","tab.guide":"Aide","tab.settings":"Paramètres",sidebar:"Ouvrir la barre latérale",server:"Quelle Hestia","link.connecting":"Connexion à Hestia…","link.down":"Hestia ne répond pas. Cette page reprendra d’elle-même à son retour.","link.refused":"Hestia refuse la clé API. Un administrateur peut la saisir de nouveau dans Paramètres, Appareils et services.","link.too_old":"Cette version de Hestia est trop ancienne pour cette page. Mettez-la à jour : la page reprendra d’elle-même.","error.unreachable":"Hestia n’a pas répondu. Réessayez dans un instant.","error.server":"Une erreur s’est produite dans Hestia. Consultez son journal.","error.unsupported":"Cette version de Hestia est trop ancienne. Mettez-la à jour.","error.forbidden":"Seul un administrateur peut faire cela.","error.conflict":"Quelqu’un l’a modifié entre-temps.","error.gone":"Cet élément a été modifié ou supprimé entre-temps.","error.no_days":"Choisissez au moins un jour.","conflict.now":"Version actuelle : {text}","conflict.overwrite":"Enregistrer quand même",add:"Ajouter",edit:"Modifier",save:"Enregistrer",saved:"C’est fait.",cancel:"Annuler",delete:"Supprimer",remove:"Retirer",forget:"Oublier",dismiss:"Ignorer",undo:"Annuler",retry:"Réessayer",yes:"Oui",no:"Non",more:"Plus",show_more:"Afficher plus",see_all:"Tout voir",search:"Rechercher",pause:"Mettre en pause",paused:"En pause",resume:"Reprendre",run:"Lancer",stop:"Arrêter",ringing:"Sonne",snooze:"Reporter de 10 minutes",extend:"Ajouter une minute",skip:"Sauter la prochaine fois",unskip:"Ne plus sauter",private:"Privé","owner.all":"Foyer","owner.you":"À vous","place.sidebar":"Notifications","place.public":"Notifications, visibles par tous","ask.label":"Parlez à Hestia…","ask.send":"Envoyer","ask.preview":"Montrer ce qu’elle ferait","ask.go":"Continuer","would.act":"Rien n’est encore fait. Hestia a compris :","would.answer":"Hestia répondrait :","would.ask":"Hestia demanderait d’abord :","would.refuse":"Hestia ne ferait rien.","would.use_model":"Ce n’est pas une demande courante : elle irait au modèle.","detail.note":"Rappel","detail.name":"Nom","detail.lasts":"Durée","detail.due":"Quand","detail.fits":"Modifier ou supprimer","detail.rule":"Surveillance","detail.fact":"Retenir","welcome.title":"Essayez Hestia","welcome.text":"Minuteurs, réveils et rappels apparaîtront ici, créés à la voix ou ci-dessus. Choisissez une phrase pour voir ce qu’elle ferait.","today.attention":"À vérifier","today.rung":"À l’instant","today.next":"À venir","today.watching":"Sous surveillance","problem.home":"Hestia ne peut pas joindre Home Assistant","problem.model":"Aucun modèle ne répond. Les demandes courantes fonctionnent toujours.","problem.storage":"Hestia a un problème de disque","problem.other":"Ne fonctionne pas : {name}","problem.missed":"Manqué ou en retard. Prévu : {when}",reminders:"Rappels",alarms:"Réveils",timers:"Minuteurs",watches:"Surveillances",routines:"Routines",actions:"Plus tard dans la maison",facts:"Faits",phrases:"Phrases apprises",models:"Modèles","kind.reminder":"Rappel","kind.alarm":"Réveil","kind.timer":"Minuteur","add.reminder":"Ajouter un rappel","add.alarm":"Ajouter un réveil","add.timer":"Ajouter un minuteur","add.watch":"Ajouter une surveillance","add.routine":"Ajouter une routine","add.fact":"Ajouter un fait","add.phrase":"Ajouter une phrase","add.model":"Ajouter un modèle","add.sensitive":"Ajouter un appareil protégé","add.denylist":"Ajouter un appareil interdit","add.cloud_cameras":"Ajouter une caméra","empty.next":"Aucun réveil ni rappel n’est prévu.","empty.reminders":"Essayez « Rappelle-moi d’appeler le dentiste demain à 9 heures ».","empty.alarms":"Essayez « Réveille-moi à 7 heures ».","empty.timers":"Essayez « Mets un minuteur de 10 minutes ».","empty.watches":"Hestia peut surveiller un appareil et vous prévenir quand il change.","empty.routines":"Une phrase, comme « soirée film », peut faire plusieurs choses.","empty.activity":"Rien n’a encore été demandé.","empty.found":"Aucun résultat.","empty.facts":"Ce que vous demandez à Hestia de retenir apparaît ici.","empty.phrases":"Apprenez à Hestia les expressions de votre foyer.","empty.examples":"Des exemples apparaîtront quand Hestia verra la maison.","empty.declined":"Rien récemment.","empty.models":"Les demandes courantes se passent de modèle. Ajoutez-en un pour le reste.","field.name":"Nom (facultatif)","field.note":"Quoi","field.minutes":"Minutes","field.repeat":"Répétition","field.hour":"Heure","field.minute":"Minute","field.date":"Date","field.date_optional":"Date (facultatif)","field.days":"Jours","field.zone":"C’est l’heure de la maison ({zone}).","field.place":"Où le recevoir","field.shared":"Pour tout le foyer","field.said":"Quand quelqu’un dit","field.meant":"Cela signifie","field.fact":"À retenir","repeat.once":"Une fois","repeat.week":"Certains jours","repeat.month":"Chaque mois","repeat.year":"Chaque année","repeat.on":"Chaque {days}","repeat.daily":"Tous les jours","repeat.weekdays":"En semaine","repeat.weekends":"Le week-end","watch.sentence":"Dites-le en une phrase","watch.above":"Au-dessus de","watch.below":"En dessous de","watch.minutes":"Seulement après ce nombre de minutes","watch.note":"Dire aussi (facultatif)","watch.standing":"À chaque fois, pas une seule","watch.lost":"Aucune mesure de {names}","routine.steps":"Faire ceci, une demande par ligne","filter.all":"Tout","filter.mine":"Les miennes","filter.changes":"Appareils","filter.problems":"Problèmes","filter.model":"Avec modèle","activity.no_model":"Sans modèle","activity.private":"Une demande privée","activity.unattended":"Fait automatiquement","activity.button":"Sur cette page","activity.change":"Un changement dans la maison","activity.erase":"Effacer le texte","activity.ask_erase":"Effacer de cette liste ce qui a été dit ? C’est définitif.","channel.cli":"Terminal","channel.telegram":"Telegram","channel.discord":"Discord","channel.mcp":"Un autre agent","channel.slack":"Slack","status.already_so":"déjà ainsi","status.changed":"modifié","status.under_way":"en cours","status.sent":"envoyé","status.not_confirmed":"n’a pas répondu","status.unavailable":"indisponible","status.refused":"refusé","fact.outside":"Peut venir d’une page web ou d’un fichier","phrase.hint":"Donnez le sens avec des mots que Hestia comprend déjà. Tout le foyer pourra alors utiliser la phrase.",persona:"Personnalité","persona.hint":"Comment un modèle doit parler et se comporter.",brain:"Cerveau","brain.hint":"Personnalité, mémoire commune, compétences et routines dans un fichier signé. Les clés et le privé restent ici.","brain.export":"Exporter","brain.import":"Importer","brain.download":"Télécharger","brain.rollback":"Annuler le dernier import","brain.ask_rollback":"Restaurer les fichiers modifiés par le dernier import ?","brain.unencrypted":"Le fichier n’est pas chiffré. Quiconque l’a peut lire la mémoire du foyer.","brain.files":"Fichiers","brain.left_out":"Exclus","brain.too_large":"Ce fichier dépasse 3 Mo. Installez-le avec « hestia brain install ».","brain.known":"Signé par {key}, déjà utilisé pour un import.","brain.unknown":"Signé par {key}, inconnu de cette maison.","brain.unsigned":"Il n’est pas signé : n’importe qui a pu le créer ou le modifier.","brain.create":"nouveau","brain.replace":"remplacé, avec sauvegarde","brain.merge":"fusionné, avec sauvegarde","brain.none":"inchangé","brain.servers":"Programmes lancés ou contactés","brain.paused":"Importé en pause","brain.warnings":"À noter","guide.title":"Que puis-je dire ?","guide.hint":"Ces phrases marchent ici, sans modèle. Choisissez-en une pour voir ce qu’elle ferait.","guide.declined":"Incompris récemment","guide.teach":"Apprendre","guide.collisions":"Noms en double","guide.collisions_hint":"Hestia ne peut pas les distinguer. Changez le nom ou la pièce de l’un d’eux.","guide.unexposed":"Non exposés","guide.unexposed_hint":"Hestia ne peut les utiliser qu’une fois exposés à Assist.","guide.expose":"Exposer","guide.open":"Ouvrir ses paramètres","topic.lights":"Lumières","topic.climate":"Chauffage et climatisation","topic.covers":"Volets","topic.lists":"Listes","topic.time":"Minuteurs et rappels","topic.questions":"Questions","topic.devices":"Appareils","topic.doors":"Portes","topic.media":"Musique et TV","topic.scenes":"Scènes",health:"État","health.ok":"Aucun problème récent","models.hint":"Pour les demandes non courantes. Chacun remplace le précédent en cas de panne.","model.provider":"Fournisseur","model.own":"Mon serveur (Ollama, llama.cpp…)","model.cloud":"Les demandes qui nécessitent un modèle quitteront la maison, avec les états et les faits concernés.","model.url":"Adresse","model.key":"Clé API (ne sera plus affichée)","model.key_optional":"Clé API (si nécessaire)","model.name":"Modèle","model.name_optional":"Modèle (vide : Hestia choisit)","model.find":"Chercher les modèles","model.found":"Modèles trouvés : {count}. Choisissez ci-dessus.","model.test":"Tester","model.testing":"Test en cours…","model.has_key":"Clé enregistrée","model.earlier":"Monter","model.later":"Descendre","model.ask_remove":"Retirer {name} ? Une clé qui ne sert plus sera supprimée.","rules.sensitive":"Appareils protégés","rules.sensitive_hint":"Hestia demande d’abord, sauf si une personne a nommé explicitement l’appareil et l’action.","rules.always":"Demander même dans ce cas","rules.built_in":"Toujours protégé","rules.denylist":"Appareils interdits","rules.denylist_hint":"Hestia ne les cite, ne les lit et ne les commande jamais.","rules.cloud_cameras":"Caméras et cloud","rules.cloud_cameras_hint":"Un modèle cloud ne peut voir que les images des caméras listées ici.","rules.device":"Appareil","rules.pattern":"Saisissez son nom, ou un motif comme switch.garage_*","rules.unknown":"Aucun appareil ne s’appelle {name}.","rules.ask_remove":"Retirer {name} de cette liste ?",usage:"Les 30 derniers jours","usage.summary":"Demandes : {count}. Traitées sans modèle : {share}.","usage.requests":"Demandes","usage.speed":"Temps de réponse médian","usage.tokens":"Jetons","usage.declined":"Incomprises","usage.sent":"Envoyés","usage.received":"Reçus","voice.title":"Parler à Hestia","voice.text":"Aucun assistant vocal n’utilise encore Hestia. Une étape suffit pour qu’elle réponde dans Assist et sur vos enceintes.","voice.set_up":"Configurer"};var K5={"tab.today":"Oggi","tab.planned":"Programma","tab.activity":"Attività","tab.memory":"Memoria","tab.guide":"Aiuto","tab.settings":"Impostazioni",sidebar:"Apri la barra laterale",server:"Quale Hestia","link.connecting":"Connessione a Hestia…","link.down":"Hestia non risponde. Questa pagina riprenderà da sola al suo ritorno.","link.refused":"Hestia non accetta la chiave API. Un amministratore può reinserirla in Impostazioni, Dispositivi e servizi.","link.too_old":"Questa Hestia è troppo vecchia per questa pagina. Aggiornala e la pagina riprenderà da sola.","error.unreachable":"Hestia non ha risposto. Riprova tra un momento.","error.server":"Qualcosa è andato storto in Hestia. Consulta il suo registro.","error.unsupported":"Questa Hestia è troppo vecchia per farlo. Aggiornala.","error.forbidden":"Solo un amministratore può farlo.","error.conflict":"Qualcuno l’ha modificato nel frattempo.","error.gone":"Nel frattempo è stato modificato o rimosso.","error.no_days":"Scegli almeno un giorno.","conflict.now":"Ora è: {text}","conflict.overwrite":"Salva comunque",add:"Aggiungi",edit:"Modifica",save:"Salva",saved:"Fatto.",cancel:"Annulla",delete:"Elimina",remove:"Rimuovi",forget:"Dimentica",dismiss:"Ignora",undo:"Annulla",retry:"Riprova",yes:"Sì",no:"No",more:"Altro",show_more:"Mostra altro",see_all:"Vedi tutto",search:"Cerca",pause:"Metti in pausa",paused:"In pausa",resume:"Riprendi",run:"Esegui",stop:"Ferma",ringing:"Sta suonando",snooze:"Posticipa di 10 minuti",extend:"Aggiungi un minuto",skip:"Salta la prossima volta",unskip:"Non saltare più",private:"Privato","owner.all":"Tutta la casa","owner.you":"Tuo","place.sidebar":"Notifiche","place.public":"Notifiche, visibili a tutti","ask.label":"Chiedi a Hestia…","ask.send":"Invia","ask.preview":"Mostra cosa farebbe","ask.go":"Procedi","would.act":"Non è ancora successo nulla. Hestia ha capito:","would.answer":"Hestia risponderebbe:","would.ask":"Hestia chiederebbe prima:","would.refuse":"Hestia non farebbe nulla.","would.use_model":"Non è una richiesta comune, quindi andrebbe al modello.","detail.note":"Promemoria","detail.name":"Nome","detail.lasts":"Durata","detail.due":"Quando","detail.fits":"Modifica o rimuovi","detail.rule":"Controllo","detail.fact":"Ricorda","welcome.title":"Prova Hestia","welcome.text":"Qui compariranno timer, sveglie e promemoria, impostati a voce o qui sopra. Scegli una frase per vedere cosa farebbe.","today.attention":"Richiede attenzione","today.rung":"Poco fa","today.next":"In arrivo","today.watching":"Sotto controllo","problem.home":"Hestia non raggiunge Home Assistant","problem.model":"Nessun modello risponde. Le richieste comuni funzionano ancora.","problem.storage":"Hestia ha problemi con il disco","problem.other":"Non funziona: {name}","problem.missed":"Mancato o in ritardo. Previsto: {when}",reminders:"Promemoria",alarms:"Sveglie",timers:"Timer",watches:"Controlli",routines:"Routine",actions:"Più tardi in casa",facts:"Fatti",phrases:"Frasi imparate",models:"Modelli","kind.reminder":"Promemoria","kind.alarm":"Sveglia","kind.timer":"Timer","add.reminder":"Aggiungi un promemoria","add.alarm":"Aggiungi una sveglia","add.timer":"Aggiungi un timer","add.watch":"Aggiungi un controllo","add.routine":"Aggiungi una routine","add.fact":"Aggiungi un fatto","add.phrase":"Aggiungi una frase","add.model":"Aggiungi un modello","add.sensitive":"Aggiungi un dispositivo protetto","add.denylist":"Aggiungi un dispositivo vietato","add.cloud_cameras":"Aggiungi una telecamera","empty.next":"Nessuna sveglia o promemoria.","empty.reminders":"Prova «Ricordami di chiamare il dentista domani alle 9».","empty.alarms":"Prova «Svegliami alle 7».","empty.timers":"Prova «Imposta un timer di 10 minuti».","empty.watches":"Hestia può tenere d’occhio un dispositivo e avvisarti quando cambia.","empty.routines":"Una frase, come «serata film», può fare più cose.","empty.activity":"Non è stato ancora chiesto nulla.","empty.found":"Nessun risultato.","empty.facts":"Qui compare ciò che chiedi a Hestia di ricordare.","empty.phrases":"Insegna a Hestia i modi di dire di casa tua.","empty.examples":"Gli esempi compariranno quando Hestia vedrà la casa.","empty.declined":"Niente di recente.","empty.models":"Le richieste comuni non richiedono un modello. Aggiungine uno per il resto.","field.name":"Nome (facoltativo)","field.note":"Cosa","field.minutes":"Minuti","field.repeat":"Ripeti","field.hour":"Ora","field.minute":"Minuto","field.date":"Data","field.date_optional":"Data (facoltativa)","field.days":"Giorni","field.zone":"È l’ora di casa ({zone}).","field.place":"Dove arriva","field.shared":"Per tutta la casa","field.said":"Quando qualcuno dice","field.meant":"Significa","field.fact":"Cosa ricordare","repeat.once":"Una volta","repeat.week":"Nei giorni scelti","repeat.month":"Ogni mese","repeat.year":"Ogni anno","repeat.on":"Ogni {days}","repeat.daily":"Ogni giorno","repeat.weekdays":"Nei giorni feriali","repeat.weekends":"Nel fine settimana","watch.sentence":"Dillo in una frase","watch.above":"Sopra","watch.below":"Sotto","watch.minutes":"Solo dopo questi minuti","watch.note":"Di’ anche (facoltativo)","watch.standing":"Ogni volta, non solo una","watch.lost":"Nessun valore da {names}","routine.steps":"Fai questo, una richiesta per riga","filter.all":"Tutto","filter.mine":"Le mie","filter.changes":"Dispositivi","filter.problems":"Problemi","filter.model":"Con modello","activity.no_model":"Senza modello","activity.private":"Una richiesta privata","activity.unattended":"Fatto automaticamente","activity.button":"In questa pagina","activity.change":"Una modifica in casa","activity.erase":"Cancella il testo","activity.ask_erase":"Cancellare da questo elenco ciò che è stato detto? Non si può annullare.","channel.cli":"Terminale","channel.telegram":"Telegram","channel.discord":"Discord","channel.mcp":"Un altro agente","channel.slack":"Slack","status.already_so":"era già così","status.changed":"modificato","status.under_way":"in corso","status.sent":"inviato","status.not_confirmed":"non ha risposto","status.unavailable":"non disponibile","status.refused":"rifiutato","fact.outside":"Può venire da una pagina web o da un file","phrase.hint":"Indica il significato con parole che Hestia capisce già. Tutti in casa potranno usare la frase.",persona:"Personalità","persona.hint":"Come deve parlare e comportarsi un modello.",brain:"Cervello","brain.hint":"Personalità, memoria comune, abilità e routine in un file firmato. Chiavi e dati privati restano qui.","brain.export":"Esporta","brain.import":"Importa","brain.download":"Scarica","brain.rollback":"Annulla l’ultima importazione","brain.ask_rollback":"Ripristinare i file modificati dall’ultima importazione?","brain.unencrypted":"Il file non è cifrato. Chi lo ha può leggere la memoria della casa.","brain.files":"File","brain.left_out":"Escluso","brain.too_large":"Il file supera i 3 MB. Installalo con «hestia brain install».","brain.known":"Firmato da {key}, da cui hai già importato.","brain.unknown":"Firmato da {key}, nuovo per questa casa.","brain.unsigned":"Non è firmato: chiunque può averlo creato o modificato.","brain.create":"nuovo","brain.replace":"sostituito, con backup","brain.merge":"unito, con backup","brain.none":"invariato","brain.servers":"Programmi che avvierà o contatterà","brain.paused":"Arriva in pausa","brain.warnings":"Da notare","guide.title":"Cosa posso dire?","guide.hint":"Funzionano in questa casa, senza modello. Scegline una per vedere cosa farebbe.","guide.declined":"Non capito di recente","guide.teach":"Insegna","guide.collisions":"Nomi duplicati","guide.collisions_hint":"Hestia non riesce a distinguerli. Cambia il nome o la stanza di uno.","guide.unexposed":"Non esposti","guide.unexposed_hint":"Hestia non può usarli finché non sono esposti ad Assist.","guide.expose":"Esponi","guide.open":"Apri le impostazioni","topic.lights":"Luci","topic.climate":"Clima","topic.covers":"Tapparelle","topic.lists":"Liste","topic.time":"Timer e promemoria","topic.questions":"Domande","topic.devices":"Dispositivi","topic.doors":"Porte","topic.media":"Musica e TV","topic.scenes":"Scene",health:"Stato","health.ok":"Nessun problema recente","models.hint":"Per le richieste non comuni. Ognuno sostituisce il precedente se non risponde.","model.provider":"Fornitore","model.own":"Il mio server (Ollama, llama.cpp…)","model.cloud":"Le richieste che richiedono un modello usciranno di casa, con gli stati e i fatti relativi.","model.url":"Indirizzo","model.key":"Chiave API (non sarà più mostrata)","model.key_optional":"Chiave API (se serve)","model.name":"Modello","model.name_optional":"Modello (vuoto: sceglie Hestia)","model.find":"Cerca modelli","model.found":"Modelli trovati: {count}. Scegline uno sopra.","model.test":"Prova","model.testing":"Prova in corso…","model.has_key":"Chiave salvata","model.earlier":"Sposta su","model.later":"Sposta giù","model.ask_remove":"Rimuovere {name}? Una chiave non più usata sarà eliminata.","rules.sensitive":"Dispositivi protetti","rules.sensitive_hint":"Hestia chiede prima, a meno che una persona abbia nominato esplicitamente dispositivo e azione.","rules.always":"Chiedi anche in quel caso","rules.built_in":"Sempre protetto","rules.denylist":"Dispositivi vietati","rules.denylist_hint":"Hestia non li elenca, legge o controlla mai.","rules.cloud_cameras":"Telecamere e cloud","rules.cloud_cameras_hint":"Un modello cloud può vedere solo le immagini delle telecamere elencate qui.","rules.device":"Dispositivo","rules.pattern":"Scrivi il nome, o uno schema come switch.garage_*","rules.unknown":"Non c’è nessun dispositivo chiamato {name}.","rules.ask_remove":"Togliere {name} da questo elenco?",usage:"Gli ultimi 30 giorni","usage.summary":"Richieste: {count}. Gestite senza modello: {share}.","usage.requests":"Richieste","usage.speed":"Tempo di risposta mediano","usage.tokens":"Token","usage.declined":"Non capite","usage.sent":"Inviati","usage.received":"Ricevuti","voice.title":"Parla con Hestia","voice.text":"Nessun assistente vocale usa ancora Hestia. Basta un passaggio perché risponda in Assist e dai tuoi altoparlanti.","voice.set_up":"Configura"};var J5={"tab.today":"Vandaag","tab.planned":"Gepland","tab.activity":"Activiteit","tab.memory":"Geheugen","tab.guide":"Hulp","tab.settings":"Instellingen",sidebar:"Zijbalk openen",server:"Welke Hestia","link.connecting":"Verbinden met Hestia…","link.down":"Hestia antwoordt niet. Deze pagina gaat vanzelf verder zodra ze terug is.","link.refused":"Hestia weigert de API-sleutel. Een beheerder kan die opnieuw invoeren bij Instellingen, Apparaten & diensten.","link.too_old":"Deze Hestia is te oud voor deze pagina. Werk haar bij, dan gaat de pagina vanzelf verder.","error.unreachable":"Hestia antwoordde niet. Probeer het zo opnieuw.","error.server":"Er ging iets mis in Hestia. Zie het logboek.","error.unsupported":"Deze Hestia is daar te oud voor. Werk haar bij.","error.forbidden":"Alleen een beheerder mag dat.","error.conflict":"Iemand heeft dit intussen gewijzigd.","error.gone":"Dit is intussen gewijzigd of verwijderd.","error.no_days":"Kies minstens één dag.","conflict.now":"Nu staat er: {text}","conflict.overwrite":"Toch opslaan",add:"Toevoegen",edit:"Bewerken",save:"Opslaan",saved:"Klaar.",cancel:"Annuleren",delete:"Verwijderen",remove:"Verwijderen",forget:"Vergeten",dismiss:"Negeren",undo:"Ongedaan maken",retry:"Opnieuw proberen",yes:"Ja",no:"Nee",more:"Meer",show_more:"Meer tonen",see_all:"Alles",search:"Zoeken",pause:"Pauzeren",paused:"Gepauzeerd",resume:"Hervatten",run:"Uitvoeren",stop:"Stop",ringing:"Gaat af",snooze:"10 minuten sluimeren",extend:"Een minuut erbij",skip:"Volgende overslaan",unskip:"Niet meer overslaan",private:"Privé","owner.all":"Huishouden","owner.you":"Van jou","place.sidebar":"Meldingen","place.public":"Meldingen, voor iedereen zichtbaar","ask.label":"Vraag het Hestia…","ask.send":"Versturen","ask.preview":"Toon wat er zou gebeuren","ask.go":"Doe maar","would.act":"Er is nog niets gedaan. Hestia begreep:","would.answer":"Hestia zou antwoorden:","would.ask":"Hestia zou eerst vragen:","would.refuse":"Hestia zou hier niets mee doen.","would.use_model":"Dit is geen alledaags verzoek en zou naar het model gaan.","detail.note":"Herinnering","detail.name":"Naam","detail.lasts":"Hoelang","detail.due":"Wanneer","detail.fits":"Wijzigen of verwijderen","detail.rule":"Bewaking","detail.fact":"Onthouden","welcome.title":"Probeer Hestia","welcome.text":"Timers, wekkers en herinneringen verschijnen hier, of je ze nu met je stem of hierboven instelt. Kies een zin om te zien wat die zou doen.","today.attention":"Vraagt aandacht","today.rung":"Zojuist","today.next":"Binnenkort","today.watching":"In de gaten","problem.home":"Hestia kan Home Assistant niet bereiken","problem.model":"Geen model antwoordt. Alledaagse verzoeken werken nog.","problem.storage":"Hestia heeft problemen met de schijf","problem.other":"Werkt niet: {name}","problem.missed":"Gemist of te laat. Gepland: {when}",reminders:"Herinneringen",alarms:"Wekkers",timers:"Timers",watches:"Bewakingen",routines:"Routines",actions:"Later in huis",facts:"Feiten",phrases:"Geleerde zinnen",models:"Modellen","kind.reminder":"Herinnering","kind.alarm":"Wekker","kind.timer":"Timer","add.reminder":"Herinnering toevoegen","add.alarm":"Wekker toevoegen","add.timer":"Timer toevoegen","add.watch":"Bewaking toevoegen","add.routine":"Routine toevoegen","add.fact":"Feit toevoegen","add.phrase":"Zin toevoegen","add.model":"Model toevoegen","add.sensitive":"Beschermd apparaat toevoegen","add.denylist":"Geweigerd apparaat toevoegen","add.cloud_cameras":"Camera toevoegen","empty.next":"Er staat geen wekker of herinnering.","empty.reminders":"Probeer ‘Herinner me morgen om 9 uur aan de tandarts’.","empty.alarms":"Probeer ‘Maak me om 7 uur wakker’.","empty.timers":"Probeer ‘Zet een timer voor 10 minuten’.","empty.watches":"Hestia kan een apparaat in de gaten houden en het melden als het verandert.","empty.routines":"Eén zin, zoals ‘filmavond’, kan meerdere dingen doen.","empty.activity":"Er is nog niets gevraagd.","empty.found":"Niets gevonden.","empty.facts":"Hier staat wat Hestia moet onthouden.","empty.phrases":"Leer Hestia hoe jullie thuis dingen zeggen.","empty.examples":"Voorbeelden verschijnen zodra Hestia het huis ziet.","empty.declined":"De laatste tijd niets.","empty.models":"Alledaagse verzoeken hebben geen model nodig. Voeg er een toe voor de rest.","field.name":"Naam (optioneel)","field.note":"Wat","field.minutes":"Minuten","field.repeat":"Herhalen","field.hour":"Uur","field.minute":"Minuut","field.date":"Datum","field.date_optional":"Datum (optioneel)","field.days":"Dagen","field.zone":"Dit is de tijd thuis ({zone}).","field.place":"Waar het aankomt","field.shared":"Voor het hele huishouden","field.said":"Als iemand zegt","field.meant":"Betekent dat","field.fact":"Wat te onthouden","repeat.once":"Eenmalig","repeat.week":"Op gekozen dagen","repeat.month":"Elke maand","repeat.year":"Elk jaar","repeat.on":"Elke {days}","repeat.daily":"Elke dag","repeat.weekdays":"Doordeweeks","repeat.weekends":"In het weekend","watch.sentence":"Zeg het in één zin","watch.above":"Boven","watch.below":"Onder","watch.minutes":"Pas na zoveel minuten","watch.note":"Zeg ook (optioneel)","watch.standing":"Elke keer, niet eenmalig","watch.lost":"Geen waarde van {names}","routine.steps":"Doe dit, één verzoek per regel","filter.all":"Alles","filter.mine":"Van mij","filter.changes":"Apparaten","filter.problems":"Problemen","filter.model":"Met model","activity.no_model":"Zonder model","activity.private":"Een privéverzoek","activity.unattended":"Automatisch gedaan","activity.button":"Op deze pagina","activity.change":"Een wijziging in huis","activity.erase":"Tekst wissen","activity.ask_erase":"Wat gezegd is uit deze lijst wissen? Dat kan niet ongedaan worden gemaakt.","channel.cli":"Terminal","channel.telegram":"Telegram","channel.discord":"Discord","channel.mcp":"Een andere agent","channel.slack":"Slack","status.already_so":"was al zo","status.changed":"gewijzigd","status.under_way":"bezig","status.sent":"verstuurd","status.not_confirmed":"reageerde niet","status.unavailable":"niet beschikbaar","status.refused":"geweigerd","fact.outside":"Komt mogelijk van een webpagina of bestand","phrase.hint":"Geef de betekenis in woorden die Hestia al begrijpt. Iedereen in huis kan de zin dan gebruiken.",persona:"Persoonlijkheid","persona.hint":"Hoe een model moet praten en zich gedragen.",brain:"Brein","brain.hint":"Persoonlijkheid, gedeeld geheugen, vaardigheden en routines in één ondertekend bestand. Sleutels en privézaken blijven hier.","brain.export":"Exporteren","brain.import":"Importeren","brain.download":"Downloaden","brain.rollback":"Laatste import terugdraaien","brain.ask_rollback":"De bestanden herstellen die de laatste import wijzigde?","brain.unencrypted":"Het bestand is niet versleuteld. Wie het heeft, kan het geheugen van het huishouden lezen.","brain.files":"Bestanden","brain.left_out":"Weggelaten","brain.too_large":"Dat bestand is groter dan 3 MB. Installeer het met ‘hestia brain install’.","brain.known":"Ondertekend door {key}, waarvan je eerder importeerde.","brain.unknown":"Ondertekend door {key}, nieuw voor dit huis.","brain.unsigned":"Het is niet ondertekend, dus iedereen kan het gemaakt of gewijzigd hebben.","brain.create":"nieuw","brain.replace":"vervangen, met back-up","brain.merge":"samengevoegd, met back-up","brain.none":"ongewijzigd","brain.servers":"Programma’s die het start of benadert","brain.paused":"Komt gepauzeerd binnen","brain.warnings":"Let op","guide.title":"Wat kan ik zeggen?","guide.hint":"Deze werken in dit huis, zonder model. Kies er een om te zien wat die zou doen.","guide.declined":"Onlangs niet begrepen","guide.teach":"Aanleren","guide.collisions":"Dubbele namen","guide.collisions_hint":"Hestia kan deze niet uit elkaar houden. Geef er één een andere naam of ruimte.","guide.unexposed":"Niet ontsloten","guide.unexposed_hint":"Hestia kan deze pas gebruiken als ze aan Assist zijn ontsloten.","guide.expose":"Ontsluiten","guide.open":"Instellingen openen","topic.lights":"Verlichting","topic.climate":"Klimaat","topic.covers":"Zonwering","topic.lists":"Lijsten","topic.time":"Timers en herinneringen","topic.questions":"Vragen","topic.devices":"Apparaten","topic.doors":"Deuren","topic.media":"Muziek en tv","topic.scenes":"Scènes",health:"Status","health.ok":"Geen recente problemen","models.hint":"Voor wat niet alledaags is. Elk valt in voor het model erboven.","model.provider":"Aanbieder","model.own":"Eigen server (Ollama, llama.cpp…)","model.cloud":"Verzoeken die een model nodig hebben verlaten het huis, met de bijbehorende statussen en feiten.","model.url":"Adres","model.key":"API-sleutel (wordt nooit meer getoond)","model.key_optional":"API-sleutel (indien nodig)","model.name":"Model","model.name_optional":"Model (leeg: Hestia kiest)","model.find":"Modellen zoeken","model.found":"Gevonden modellen: {count}. Kies er hierboven een.","model.test":"Testen","model.testing":"Bezig met testen…","model.has_key":"Sleutel opgeslagen","model.earlier":"Omhoog","model.later":"Omlaag","model.ask_remove":"{name} verwijderen? Een sleutel die niets anders gebruikt, verdwijnt ook.","rules.sensitive":"Beschermde apparaten","rules.sensitive_hint":"Hestia vraagt het eerst, tenzij iemand het apparaat en de actie uitdrukkelijk noemt.","rules.always":"Ook dan eerst vragen","rules.built_in":"Altijd beschermd","rules.denylist":"Geweigerde apparaten","rules.denylist_hint":"Hestia noemt, leest of bedient deze nooit.","rules.cloud_cameras":"Camera’s en de cloud","rules.cloud_cameras_hint":"Een cloudmodel mag alleen beelden zien van de camera’s in deze lijst.","rules.device":"Apparaat","rules.pattern":"Typ de naam, of een patroon zoals switch.garage_*","rules.unknown":"Er is geen apparaat met de naam {name}.","rules.ask_remove":"{name} van deze lijst halen?",usage:"De laatste 30 dagen","usage.summary":"Verzoeken: {count}. Zonder model beantwoord: {share}.","usage.requests":"Verzoeken","usage.speed":"Mediane antwoordtijd","usage.tokens":"Tokens","usage.declined":"Niet begrepen","usage.sent":"Verstuurd","usage.received":"Ontvangen","voice.title":"Praat met Hestia","voice.text":"Nog geen spraakassistent gebruikt Hestia. Met één stap antwoordt ze in Assist en op je speakers.","voice.set_up":"Instellen"};var X5={"tab.today":"Dziś","tab.planned":"Plan","tab.activity":"Aktywność","tab.memory":"Pamięć","tab.guide":"Pomoc","tab.settings":"Ustawienia",sidebar:"Otwórz pasek boczny",server:"Która Hestia","link.connecting":"Łączenie z Hestią…","link.down":"Hestia nie odpowiada. Strona wznowi działanie sama, gdy Hestia wróci.","link.refused":"Hestia odrzuca klucz API. Administrator może wpisać go ponownie w sekcji Ustawienia, Urządzenia oraz usługi.","link.too_old":"Ta wersja Hestii jest za stara dla tej strony. Zaktualizuj ją, a strona wznowi działanie sama.","error.unreachable":"Hestia nie odpowiedziała. Spróbuj za chwilę.","error.server":"W Hestii wystąpił błąd. Szczegóły są w jej dzienniku.","error.unsupported":"Ta wersja Hestii jest na to za stara. Zaktualizuj ją.","error.forbidden":"Może to zrobić tylko administrator.","error.conflict":"Ktoś to w międzyczasie zmienił.","error.gone":"W międzyczasie zostało to zmienione lub usunięte.","error.no_days":"Wybierz co najmniej jeden dzień.","conflict.now":"Teraz jest: {text}","conflict.overwrite":"Zapisz mimo to",add:"Dodaj",edit:"Edytuj",save:"Zapisz",saved:"Gotowe.",cancel:"Anuluj",delete:"Usuń",remove:"Usuń",forget:"Zapomnij",dismiss:"Odrzuć",undo:"Cofnij",retry:"Spróbuj ponownie",yes:"Tak",no:"Nie",more:"Więcej",show_more:"Pokaż więcej",see_all:"Wszystkie",search:"Szukaj",pause:"Wstrzymaj",paused:"Wstrzymane",resume:"Wznów",run:"Uruchom",stop:"Zatrzymaj",ringing:"Dzwoni",snooze:"Odłóż o 10 minut",extend:"Dodaj minutę",skip:"Pomiń następny raz",unskip:"Nie pomijaj",private:"Prywatne","owner.all":"Domownicy","owner.you":"Twoje","place.sidebar":"Powiadomienia","place.public":"Powiadomienia, widoczne dla wszystkich","ask.label":"Napisz do Hestii…","ask.send":"Wyślij","ask.preview":"Pokaż, co by zrobiła","ask.go":"Wykonaj","would.act":"Nic jeszcze nie zrobiono. Hestia zrozumiała:","would.answer":"Hestia odpowiedziałaby:","would.ask":"Hestia najpierw by zapytała:","would.refuse":"Hestia nic by z tym nie zrobiła.","would.use_model":"To nie jest codzienna prośba, więc trafiłaby do modelu.","detail.note":"Przypomnienie","detail.name":"Nazwa","detail.lasts":"Jak długo","detail.due":"Kiedy","detail.fits":"Zmień lub usuń","detail.rule":"Obserwacja","detail.fact":"Zapamiętaj","welcome.title":"Wypróbuj Hestię","welcome.text":"Tu pojawią się minutniki, budziki i przypomnienia, ustawione głosem lub powyżej. Wybierz zdanie, aby zobaczyć, co by zrobiło.","today.attention":"Wymaga uwagi","today.rung":"Przed chwilą","today.next":"Wkrótce","today.watching":"Obserwowane","problem.home":"Hestia nie może połączyć się z Home Assistant","problem.model":"Żaden model nie odpowiada. Codzienne prośby nadal działają.","problem.storage":"Hestia ma problem z dyskiem","problem.other":"Nie działa: {name}","problem.missed":"Pominięte lub spóźnione. Termin: {when}",reminders:"Przypomnienia",alarms:"Budziki",timers:"Minutniki",watches:"Obserwacje",routines:"Rutyny",actions:"Później w domu",facts:"Fakty",phrases:"Nauczone zwroty",models:"Modele","kind.reminder":"Przypomnienie","kind.alarm":"Budzik","kind.timer":"Minutnik","add.reminder":"Dodaj przypomnienie","add.alarm":"Dodaj budzik","add.timer":"Dodaj minutnik","add.watch":"Dodaj obserwację","add.routine":"Dodaj rutynę","add.fact":"Dodaj fakt","add.phrase":"Dodaj zwrot","add.model":"Dodaj model","add.sensitive":"Dodaj chronione urządzenie","add.denylist":"Dodaj zabronione urządzenie","add.cloud_cameras":"Dodaj kamerę","empty.next":"Nie ma budzików ani przypomnień.","empty.reminders":"Spróbuj: „Przypomnij mi jutro o 9 o dentyście”.","empty.alarms":"Spróbuj: „Obudź mnie o 7”.","empty.timers":"Spróbuj: „Ustaw minutnik na 10 minut”.","empty.watches":"Hestia może obserwować urządzenie i dać znać, gdy się zmieni.","empty.routines":"Jedno hasło, np. „wieczór filmowy”, może zrobić kilka rzeczy.","empty.activity":"O nic jeszcze nie proszono.","empty.found":"Brak wyników.","empty.facts":"Tu pojawi się to, co Hestia ma zapamiętać.","empty.phrases":"Naucz Hestię waszych domowych zwrotów.","empty.examples":"Przykłady pojawią się, gdy Hestia zobaczy dom.","empty.declined":"Ostatnio nic.","empty.models":"Codzienne prośby nie wymagają modelu. Dodaj go do całej reszty.","field.name":"Nazwa (opcjonalnie)","field.note":"Co","field.minutes":"Minuty","field.repeat":"Powtarzanie","field.hour":"Godzina","field.minute":"Minuta","field.date":"Data","field.date_optional":"Data (opcjonalnie)","field.days":"Dni","field.zone":"To czas w domu ({zone}).","field.place":"Gdzie ma dotrzeć","field.shared":"Dla wszystkich domowników","field.said":"Gdy ktoś powie","field.meant":"Oznacza to","field.fact":"Co zapamiętać","repeat.once":"Raz","repeat.week":"W wybrane dni","repeat.month":"Co miesiąc","repeat.year":"Co rok","repeat.on":"Co tydzień: {days}","repeat.daily":"Codziennie","repeat.weekdays":"W dni robocze","repeat.weekends":"W weekendy","watch.sentence":"Powiedz to jednym zdaniem","watch.above":"Powyżej","watch.below":"Poniżej","watch.minutes":"Dopiero po tylu minutach","watch.note":"Powiedz też (opcjonalnie)","watch.standing":"Za każdym razem, nie tylko raz","watch.lost":"Brak odczytu: {names}","routine.steps":"Zrób to, jedna prośba w wierszu","filter.all":"Wszystko","filter.mine":"Moje","filter.changes":"Urządzenia","filter.problems":"Problemy","filter.model":"Z modelem","activity.no_model":"Bez modelu","activity.private":"Prywatna prośba","activity.unattended":"Wykonano automatycznie","activity.button":"Na tej stronie","activity.change":"Zmiana w domu","activity.erase":"Usuń treść","activity.ask_erase":"Usunąć wypowiedź z tej listy? Nie można tego cofnąć.","channel.cli":"Terminal","channel.telegram":"Telegram","channel.discord":"Discord","channel.mcp":"Inny agent","channel.slack":"Slack","status.already_so":"bez zmian","status.changed":"zmieniono","status.under_way":"w toku","status.sent":"wysłano","status.not_confirmed":"brak odpowiedzi","status.unavailable":"niedostępne","status.refused":"odmówiono","fact.outside":"Może pochodzić ze strony lub pliku","phrase.hint":"Podaj znaczenie słowami, które Hestia już rozumie. Zwrotu będą mogli używać wszyscy w domu.",persona:"Osobowość","persona.hint":"Jak model ma mówić i się zachowywać.",brain:"Mózg","brain.hint":"Osobowość, wspólna pamięć, umiejętności i rutyny w jednym podpisanym pliku. Klucze i rzeczy prywatne zostają tutaj.","brain.export":"Eksportuj","brain.import":"Importuj","brain.download":"Pobierz","brain.rollback":"Cofnij ostatni import","brain.ask_rollback":"Przywrócić pliki zmienione przez ostatni import?","brain.unencrypted":"Plik nie jest zaszyfrowany. Kto go ma, może odczytać pamięć domu.","brain.files":"Pliki","brain.left_out":"Pominięto","brain.too_large":"Plik ma ponad 3 MB. Zainstaluj go poleceniem „hestia brain install”.","brain.known":"Podpisany kluczem {key}, z którego już importowano.","brain.unknown":"Podpisany kluczem {key}, nieznanym w tym domu.","brain.unsigned":"Nie jest podpisany, więc każdy mógł go utworzyć lub zmienić.","brain.create":"nowy","brain.replace":"zastąpiony, z kopią","brain.merge":"scalony, z kopią","brain.none":"bez zmian","brain.servers":"Programy, które uruchomi lub wywoła","brain.paused":"Importowane jako wstrzymane","brain.warnings":"Uwaga","guide.title":"Co mogę powiedzieć?","guide.hint":"Działają w tym domu bez modelu. Wybierz jedno, aby zobaczyć, co by zrobiło.","guide.declined":"Ostatnio niezrozumiane","guide.teach":"Naucz","guide.collisions":"Powtórzone nazwy","guide.collisions_hint":"Hestia ich nie rozróżnia. Zmień nazwę lub pomieszczenie jednego z nich.","guide.unexposed":"Nieudostępnione","guide.unexposed_hint":"Hestia nie użyje ich, dopóki nie zostaną udostępnione Assist.","guide.expose":"Udostępnij","guide.open":"Otwórz ustawienia","topic.lights":"Światła","topic.climate":"Ogrzewanie i chłodzenie","topic.covers":"Rolety","topic.lists":"Listy","topic.time":"Minutniki i przypomnienia","topic.questions":"Pytania","topic.devices":"Urządzenia","topic.doors":"Drzwi","topic.media":"Muzyka i TV","topic.scenes":"Sceny",health:"Stan","health.ok":"Ostatnio bez problemów","models.hint":"Do nietypowych próśb. Każdy zastępuje poprzedni w razie awarii.","model.provider":"Dostawca","model.own":"Własny serwer (Ollama, llama.cpp…)","model.cloud":"Prośby wymagające modelu opuszczą dom wraz z powiązanymi stanami urządzeń i faktami.","model.url":"Adres","model.key":"Klucz API (nie będzie już widoczny)","model.key_optional":"Klucz API (jeśli potrzebny)","model.name":"Model","model.name_optional":"Model (puste: wybierze Hestia)","model.find":"Znajdź modele","model.found":"Znalezione modele: {count}. Wybierz powyżej.","model.test":"Testuj","model.testing":"Testowanie…","model.has_key":"Klucz zapisany","model.earlier":"W górę","model.later":"W dół","model.ask_remove":"Usunąć {name}? Nieużywany już klucz też zostanie usunięty.","rules.sensitive":"Chronione urządzenia","rules.sensitive_hint":"Hestia najpierw pyta, chyba że ktoś wprost wymieni urządzenie i czynność.","rules.always":"Pytaj nawet wtedy","rules.built_in":"Zawsze chronione","rules.denylist":"Zabronione urządzenia","rules.denylist_hint":"Hestia nigdy ich nie wymienia, nie odczytuje ani nimi nie steruje.","rules.cloud_cameras":"Kamery i chmura","rules.cloud_cameras_hint":"Model w chmurze może widzieć obraz tylko z kamer z tej listy.","rules.device":"Urządzenie","rules.pattern":"Wpisz nazwę lub wzorzec, np. switch.garage_*","rules.unknown":"Nie ma urządzenia o nazwie {name}.","rules.ask_remove":"Usunąć {name} z tej listy?",usage:"Ostatnie 30 dni","usage.summary":"Prośby: {count}. Obsłużone bez modelu: {share}.","usage.requests":"Prośby","usage.speed":"Mediana czasu odpowiedzi","usage.tokens":"Tokeny","usage.declined":"Niezrozumiane","usage.sent":"Wysłane","usage.received":"Odebrane","voice.title":"Rozmawiaj z Hestią","voice.text":"Żaden asystent głosowy nie używa jeszcze Hestii. Wystarczy jeden krok, by odpowiadała w Assist i na głośnikach.","voice.set_up":"Skonfiguruj"};var C0={de:j5,en:f1,es:Q5,fr:q5,it:K5,nl:J5,pl:X5},H0=86400,Y5=["monday","tuesday","wednesday","thursday","friday","saturday","sunday"],C3=f1,E="en",O1,d1,H3=0;function V3(L){let{locale:C,config:H}=L;if(C!==O1?.locale||H!==O1.config||E!==L.language){O1={locale:C,config:H},E=L.language,C3=C0[E.split("-")[0]??""]??f1;let V=C.time_zone==="server"?H.time_zone:void 0,e=new Intl.DateTimeFormat(C.time_format==="system"?void 0:E,{hour:"numeric"}).resolvedOptions().hour12,M={12:!0,24:!1}[C.time_format]??e,t=(i,a=E)=>new Intl.DateTimeFormat(a,{timeZone:V,...i});d1={clock:t({timeStyle:"short",hourCycle:M?"h12":"h23"}),hour:t({hour:"numeric",hourCycle:M?"h12":"h23",timeZone:"UTC"}),date:t({weekday:"short",day:"numeric",month:"short"}),day:t({year:"numeric",month:"numeric",day:"numeric"},"en-US")}}return JSON.stringify([E,C,H.time_zone])}function r(L,C={}){return C3[L].replace(/{(\w+)}/g,(H,V)=>String(C[V]))}var F=L=>L in f1?r(L):void 0,L3=L=>{H3=L-Date.now()/1e3},M2=()=>Date.now()/1e3+H3,n1=(L,C)=>L.toLocaleString(E,C),e2=(L,C)=>n1(L,{style:"unit",unit:C,maximumFractionDigits:L<10?1:0}).replace(" "," "),y1=L=>L<1e3?e2(L,"millisecond"):e2(L/1e3,"second"),c=L=>L.charAt(0).toLocaleUpperCase(E)+L.slice(1),e3=L=>d1.hour.format(L*36e5),k1=L=>String(L).padStart(2,"0"),b1=L=>d1.clock.format(L*1e3);function w2(L){let C=V=>new Date(d1.day.format(V*1e3)),H=Math.round((+C(L)-+C(M2()))/H0/1e3);return Math.abs(H)>300?C(L).toLocaleDateString(E,{dateStyle:"long"}):Math.abs(H)>1?d1.date.format(L*1e3):c(new Intl.RelativeTimeFormat(E,{numeric:"auto"}).format(H,"day"))}var p1=L=>`${w2(L)}, ${b1(L)}`,P2=L=>new Date(`${L}T12:00`).toLocaleDateString(E,{day:"numeric",month:"short"});function M3(L){let C=Math.max(0,Math.ceil(L)),[H,V]=[Math.floor(C/3600),Math.floor(C/60)%60];return`${H?`${H}:${k1(V)}`:V}:${k1(C%60)}`}var r2=(L,C)=>new Date(2024,0,1+L).toLocaleDateString(E,{weekday:C});function B2(){let L=Math.max(0,Y5.indexOf(O1?.locale.first_weekday??""));return Y5.map((C,H)=>(L+H)%7)}function r3(L){let C={"0123456":"daily","01234":"weekdays",56:"weekends"}[L.join("")],H=B2().filter(e=>L.includes(e)),V=H.map(e=>r2(e,H.length>1?"short":"long")).join(", ");return F(`repeat.${C}`)??r("repeat.on",{days:V})}function t3(){let L=O1?.config.time_zone,C=H=>new Date().toLocaleString("en",{timeZone:H});return C(L)===C(d1.clock.resolvedOptions().timeZone)?void 0:L}var T2="hermes_conversation/household",i2=L=>L?.code;function R(L){let C=String(i2(L));return["refused","invalid","rate_limit_exceeded"].includes(C)?L.message:F(`error.${C}`)??r("error.unreachable")}var t2=class{constructor(C,H){this.server=C;this.panel=H;this.link="connecting";this.lines=[];this.draft="";this.listeners=new Set;this.chat=Math.random().toString(36).slice(2)}get hass(){return this.panel.hass}get overlays(){return this.panel.overlays}get admin(){return this.hass.user?.is_admin??!1}go(C){this.panel.go(C)}call(C,H={},V="buttons"){return this.hass.callWS({type:T2,entry_id:this.server,operation:C,arguments:{...H,chat:`${this.chat}-${V}`},language:this.hass.language})}async change(C,H){let V=await this.call(C,H);for(;V.yes_no;){let a=await this.overlays.confirm(V.text??"");if(V=await this.call("answer",{yes:a}),!a)return!1}let{entry:e,undoable:M}=V,t=()=>this.press("activity/undo",{entry:e}),i=M&&C!=="activity/undo";return this.overlays.toast(V.text||r("saved"),i?t:void 0),!0}press(C,H){this.change(C,H).catch(V=>this.overlays.toast(R(V)))}};var m1=L=>L??d;var z=L=>A`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${L}></path></svg>`,u=(L,C,H="")=>A`<button type="button" class=${H} @click=${C}>${L}</button>`,y=(L,C="")=>A`<button
type="button"
class="icon"
title=${L.label}
aria-label=${C?`${L.label}: ${C}`:L.label}
@click=${L.run}
>
${z(L.icon)}
</button>`,$=(L,C)=>A`<button type="button" aria-label=${L} @click=${C}>
${z(G1)}${r("add")}
</button>`;function _(L,C,H){let V=H.filter(M=>M!==!1),e=M=>L.overlays.menu(M.currentTarget,V);return V.length?y({label:r("more"),icon:M5,run:e},C):d}var l=(L,C,H,V="")=>A`<section class="card ${V}" aria-label=${L}>
<div class="heading">
<h2>${L}</h2>
${H}
</div>
${C}
</section>`,s=L=>A`<p class="hint">${L}</p>`,S=(L,C="")=>L.length?A`<ul>
${L}
</ul>`:C&&s(C),g=({icon:L,title:C,lines:H=[],end:V,look:e=""})=>A`<li class="row ${e}">
<span class="badge">${z(L)}</span>
<div class="text">
<div class="title">${C}</div>
${H.filter(Boolean).map(M=>A`<div class="detail">${M}</div>`)}
</div>
${V?A`<div class="end">${V}</div>`:d}
</li>`,w=(...L)=>L.filter(Boolean).join(" · "),r1=L=>L.owner??r(L.shared?"owner.all":"owner.you"),t1=({key:L,name:C})=>L==="notification:"?r("place.sidebar"):c(C||L.replace(/:.*/,"")),a2=(L,C)=>A`<div class="chips">${L.map(H=>u(H,()=>C(H),"chip"))}</div>`,o2=L=>A`<label class="search">
${z(m5)}
<input
type="search"
maxlength="200"
placeholder=${r("search")}
aria-label=${r("search")}
@input=${C=>L(C.target.value)}
/>
</label>`;function h(L,C,H={}){let{value:V="",type:e="text",required:M=!1,placeholder:t,rows:i,suggestions:a}=H,o=i?A`<textarea
name=${L}
rows=${i}
placeholder=${m1(t)}
?required=${M}
.defaultValue=${String(V)}
></textarea>`:A`<input
name=${L}
type=${e}
.defaultValue=${String(V)}
placeholder=${m1(t)}
list=${m1(a&&`${L}-list`)}
min=${m1(H.min)}
step=${m1(e==="number"?"any":void 0)}
autocomplete=${e==="password"?"new-password":"off"}
?required=${M}
/>`;return A`<label class="field"><span>${C}</span>${o}</label>
<datalist id="${L}-list">
${a?.map(([p,n])=>A`<option value=${p}>${n}</option>`)}
</datalist>`}var i1=(L,C,H,V="")=>A`<label class="field">
<span>${C}</span>
<select name=${L}>
${H.map(([e,M])=>A`<option value=${e} ?selected=${e===V}>${M}</option>`)}
</select>
</label>`,l1=(L,C,H=!1)=>A`<label class="check">
<input type="checkbox" name=${L} ?checked=${H} />${C}
</label>`;function A2(L,C){let V=(!C||L.some(({key:e})=>e===C.key)?L:[C,...L]).map(e=>[e.key,e.key==="notification:"?r("place.public"):t1(e)]);return i1("place",r("field.place"),V,C?.key)}var Z=(L,C)=>(L.get(C)??"").trim();var X=W`
:host {
/* Home Assistant's own colours are too pale for small text, so they lean towards the ink. */
--ink: var(--primary-text-color);
--soft: color-mix(in srgb, var(--secondary-text-color) 80%, var(--ink));
--accent: color-mix(in srgb, var(--primary-color) 58%, var(--ink));
--bad: color-mix(in srgb, var(--error-color) 70%, var(--ink));
--good: color-mix(in srgb, var(--success-color) 62%, var(--ink));
--paper: var(--card-background-color);
--tint: color-mix(in srgb, var(--primary-color) 12%, var(--paper));
--shade: color-mix(in srgb, var(--ink) 5%, var(--paper));
--line: 1px solid var(--divider-color);
color: var(--ink);
}
* {
box-sizing: border-box;
}
h1,
h2,
h3,
p,
ul {
margin: 0;
padding: 0;
}
ul {
list-style: none;
}
svg {
width: 24px;
height: 24px;
flex: none;
fill: currentColor;
}
:focus-visible {
outline: 2px solid var(--accent);
outline-offset: 1px;
}
button,
input,
select,
textarea {
font: inherit;
color: inherit;
}
button {
display: inline-flex;
align-items: center;
justify-content: center;
gap: 6px;
flex: none;
min-height: 40px;
padding: 0 14px;
border: 0;
border-radius: 20px;
background: none;
color: var(--accent);
font-weight: 500;
cursor: pointer;
}
button svg {
width: 20px;
height: 20px;
}
button:hover {
background: var(--tint);
}
button.filled {
padding: 0 20px;
background: var(--accent);
color: var(--paper);
}
button.tonal {
background: var(--tint);
}
button.icon {
width: 40px;
padding: 0;
color: var(--soft);
}
button.icon.filled {
color: var(--paper);
}
button.icon svg {
width: 22px;
height: 22px;
}
button[aria-busy="true"] {
cursor: progress;
animation: pulse 0.8s infinite alternate;
}
button.chip {
flex: 0 1 auto;
min-height: 34px;
padding: 6px 12px;
border: var(--line);
border-radius: 10px;
color: var(--ink);
font-weight: 400;
text-align: start;
}
button.chip[aria-pressed="true"] {
border-color: var(--accent);
background: var(--tint);
}
.chips {
display: flex;
flex-wrap: wrap;
gap: 8px;
}
input,
select,
textarea {
width: 100%;
min-width: 0;
min-height: 44px;
padding: 10px 12px;
border: 1px solid color-mix(in srgb, var(--ink) 40%, var(--paper));
border-radius: 8px;
background: var(--paper);
font-size: 16px;
accent-color: var(--accent);
}
textarea {
resize: vertical;
}
::placeholder {
color: var(--soft);
opacity: 1;
}
.field {
display: grid;
gap: 4px;
flex: 1;
min-width: 0;
}
.field > span,
legend {
padding: 0;
color: var(--soft);
font-size: 13px;
}
.check {
display: flex;
align-items: center;
gap: 12px;
min-height: 32px;
cursor: pointer;
}
.check input {
width: 20px;
height: 20px;
min-height: 0;
margin: 0;
flex: none;
}
.hint {
color: var(--soft);
line-height: 1.5;
}
.good {
color: var(--good);
}
.bad {
color: var(--bad);
}
.alert {
padding: 12px 16px;
border-radius: 8px;
line-height: 1.5;
overflow-wrap: anywhere;
border-inline-start: 4px solid var(--error-color);
background: color-mix(in srgb, var(--error-color) 12%, var(--paper));
}
@keyframes pulse {
to {
opacity: 0.6;
}
}
@media (prefers-reduced-motion) {
* {
animation: none !important;
transition: none !important;
}
}
`,i3=W`
:host {
display: grid;
grid-template: "header tabs" auto "main main" 1fr / auto minmax(0, 1fr);
height: 100vh;
height: 100dvh;
background: var(--primary-background-color);
}
header,
nav {
display: flex;
align-items: center;
box-sizing: content-box;
border-bottom: var(--line);
height: calc(var(--header-height, 56px) - 1px);
background: var(--sidebar-background-color);
}
header {
grid-area: header;
gap: 8px;
padding: 0 12px;
}
header select {
width: auto;
max-width: 180px;
min-height: 36px;
padding: 4px 8px;
}
h1 {
margin: 0 12px;
font-size: 20px;
font-weight: 400;
}
nav {
grid-area: tabs;
justify-content: center;
padding-inline-end: min(100px, 4vw);
}
a {
display: flex;
align-items: center;
gap: 8px;
min-width: 0;
height: 100%;
padding: 0 clamp(6px, 1.3vw, 20px);
border-block: 2px solid transparent;
color: var(--ink);
text-decoration: none;
white-space: nowrap;
}
a:focus-visible {
outline-offset: -3px;
}
a span {
max-width: 100%;
overflow: hidden;
text-overflow: ellipsis;
}
@media (hover) {
a:hover {
background: var(--shade);
}
}
a[aria-current="page"] {
border-bottom-color: var(--accent);
color: var(--accent);
}
main {
grid-area: main;
overflow-y: auto;
}
.page {
display: grid;
gap: 16px;
max-width: 1080px;
margin: auto;
padding: 24px 24px 88px;
grid-template-columns: minmax(0, 1fr);
}
.waiting {
padding: 48px;
color: var(--soft);
text-align: center;
}
hestia-overlays {
display: contents;
}
:host([narrow]) {
grid-template: "header" auto "main" 1fr "tabs" auto / minmax(0, 1fr);
--toast-lift: 72px;
}
:host([narrow]) header {
padding-top: var(--safe-area-inset-top, 0);
}
:host([narrow]) nav {
padding: 0 0 var(--safe-area-inset-bottom, 0);
border-top: var(--line);
border-bottom: 0;
}
:host([narrow]) a {
flex: 1 1 auto;
flex-direction: column;
justify-content: center;
gap: 0;
padding: 0 2px;
border: 0;
font-size: 11px;
}
:host([narrow]) .page {
padding: 12px 8px 72px;
}
`,a3=W`
:host,
.column {
display: grid;
gap: 16px;
grid-template-columns: minmax(0, 1fr);
align-content: start;
}
.columns {
display: grid;
gap: 16px;
grid-template-columns: repeat(auto-fit, minmax(min(100%, 400px), 1fr));
align-items: start;
}
.column:not(:has(*)) {
display: none;
}
.card {
padding: 8px 0;
border: 1px solid var(--ha-card-border-color, var(--divider-color));
border-radius: var(--ha-card-border-radius, 12px);
background: var(--ha-card-background, var(--paper));
}
.card.warning {
border-color: var(--warning-color);
}
.heading {
display: flex;
align-items: center;
min-height: 48px;
padding: 0 8px;
}
h2 {
flex: 1;
padding: 0 8px;
font-size: 18px;
font-weight: 500;
}
h3 {
padding: 12px 16px 6px;
color: var(--soft);
font-size: 13px;
font-weight: 500;
}
.card > :is(.hint, .chips, .check),
.body {
padding: 0 16px 10px;
}
.body {
display: grid;
gap: 12px;
grid-template-columns: minmax(0, 1fr);
}
.card > button {
margin: 0 8px;
}
.row {
display: flex;
align-items: center;
gap: 12px;
min-height: 56px;
padding: 8px 8px 8px 16px;
}
.badge {
display: grid;
place-items: center;
flex: none;
width: 40px;
height: 40px;
border-radius: 50%;
background: var(--tint);
color: var(--accent);
}
.badge svg {
width: 22px;
height: 22px;
}
.row.off .badge {
background: var(--shade);
color: var(--soft);
}
.row.trouble .badge {
background: color-mix(in srgb, var(--error-color) 14%, var(--paper));
color: var(--bad);
}
.row.tall {
align-items: start;
}
.row.tall + .row.tall {
border-top: var(--line);
}
.row.tall {
padding-block: 12px;
}
.text {
flex: 1;
min-width: 0;
line-height: 1.4;
overflow-wrap: anywhere;
}
.title {
font-size: 15px;
white-space: pre-line;
}
.detail {
color: var(--soft);
font-size: 13px;
}
.tall .detail {
margin-top: 3px;
}
.end {
display: flex;
align-items: center;
}
hestia-countdown {
display: block;
margin-bottom: 4px;
white-space: normal;
}
@media (max-width: 480px) {
.tall .badge {
display: none;
}
.tall .end {
flex-direction: column;
}
}
.count {
font-size: 24px;
line-height: 1.15;
font-variant-numeric: tabular-nums;
}
.meter {
height: 4px;
margin-top: 6px;
border-radius: 2px;
background: var(--tint);
overflow: hidden;
}
.meter div {
height: 100%;
background: var(--primary-color);
transition: width 1s linear;
}
.reply {
color: var(--ink);
font-size: 14px;
white-space: pre-line;
}
.receipt {
display: flex;
gap: 6px;
}
.receipt svg {
width: 16px;
height: 16px;
margin-top: 1px;
}
.search {
position: relative;
display: block;
}
.search svg {
position: absolute;
top: 10px;
inset-inline-start: 12px;
color: var(--soft);
}
.search input {
padding-inline-start: 44px;
border: var(--line);
border-radius: 12px;
}
.filters .chip:not([aria-pressed="true"]) {
background: var(--paper);
}
.buttons {
display: flex;
flex-wrap: wrap;
gap: 8px;
}
`,o3=W`
dialog {
padding: 0;
border: 0;
background: var(--paper);
color: var(--ink);
box-shadow: 0 4px 24px #0004;
}
#form,
#question {
width: min(480px, 100vw - 16px);
max-width: none;
border-radius: 24px;
}
#form::backdrop,
#question::backdrop {
background: #0007;
}
form,
.fields {
display: grid;
gap: 16px;
grid-template-columns: minmax(0, 1fr);
}
form {
padding: 24px min(24px, 5vw) 16px;
overflow-wrap: anywhere;
}
h2 {
font-size: 22px;
font-weight: 400;
}
h3 {
margin-bottom: 4px;
font-size: 14px;
font-weight: 500;
}
li {
margin-inline-start: 18px;
list-style: disc;
line-height: 1.5;
}
#asked {
font-size: 16px;
line-height: 1.5;
}
.buttons {
display: flex;
justify-content: end;
gap: 8px;
}
.pair {
display: flex;
gap: 12px;
align-items: end;
}
fieldset {
min-width: 0;
margin: 0;
padding: 0;
border: 0;
}
.days {
display: flex;
gap: 4px;
margin-top: 4px;
}
.days label {
position: relative;
display: grid;
place-items: center;
flex: 1;
height: 40px;
border: var(--line);
border-radius: 20px;
font-size: 13px;
}
.days input {
position: absolute;
inset: 0;
min-height: 0;
height: 100%;
margin: 0;
opacity: 0;
cursor: pointer;
}
.days label:has(:checked) {
background: var(--accent);
color: var(--paper);
}
.days label:has(:focus-visible) {
outline: 2px solid var(--accent);
outline-offset: 1px;
}
#menu {
inset: auto;
min-width: 200px;
margin: 0;
padding: 6px;
border: var(--line);
border-radius: 12px;
}
#menu::backdrop {
background: none;
}
#menu button {
display: flex;
justify-content: start;
gap: 14px;
width: 100%;
min-height: 44px;
border-radius: 8px;
color: var(--ink);
font-weight: 400;
}
#menu button.danger {
color: var(--bad);
}
.toasts {
position: fixed;
inset: auto 8px var(--toast-lift, 24px);
z-index: 5;
display: flex;
justify-content: center;
pointer-events: none;
}
.toast {
display: flex;
align-items: center;
gap: 8px;
max-width: 600px;
min-height: 48px;
padding: 4px 8px;
border-radius: 8px;
background: var(--ink);
color: var(--paper);
box-shadow: 0 2px 12px #0005;
pointer-events: auto;
overflow-wrap: anywhere;
}
.toast span {
padding: 6px 8px;
}
.toast button {
background: none;
color: inherit;
text-decoration: underline;
}
`;var V0=12e3,T=class extends b{constructor(){super(...arguments);this.busy=!1;this.question="";this.actions=[];this.data=new FormData;this.submit=async H=>{H.preventDefault();let{form:V}=this;if(this.busy||!V)return;let e=i2(this.failure)==="conflict";[this.busy,this.failure]=[!0,void 0];try{await V.submit(new FormData(H.target),e)&&V===this.form&&this.formDialog.close()}catch(M){V===this.form?this.failure=M??{}:this.toast(R(M))}this.busy=!1};this.onMenuKey=H=>{let V={ArrowDown:1,ArrowUp:-1}[H.key],e=[...this.menuDialog.querySelectorAll("button")],M=e.indexOf(H.target);V&&(H.preventDefault(),e.at((M+V)%e.length)?.focus())}}async open(H){[this.form,this.failure,this.data]=[H,void 0,new FormData],await this.updateComplete,this.formDialog.showModal(),this.refresh()}refresh(){let H=this.formDialog.querySelector("form");this.data=new FormData(H??void 0),this.requestUpdate()}async confirm(H){let V=this.questionDialog;return[this.question,V.returnValue]=[H,""],await this.updateComplete,V.showModal(),await new Promise(e=>V.addEventListener("close",e,{once:!0})),V.returnValue==="yes"}async menu(H,V){this.actions=V,await this.updateComplete;let[e,M]=[this.menuDialog,H.getBoundingClientRect()];e.showModal(),e.style.top=`${Math.min(M.bottom,innerHeight-e.offsetHeight-8)}px`,e.style.left=`${Math.max(8,M.right-e.offsetWidth)}px`}toast(H,V){clearTimeout(this.hiding),this.message={text:H,undo:V},this.hiding=setTimeout(()=>this.message=void 0,V0)}renderForm(H){let V=i2(this.failure)==="conflict",e=V&&H.current?.();return A`<form @submit=${this.submit} @input=${()=>this.refresh()}>
<h2 id="title">${H.title}</h2>
<div class="fields">${H.body(this.data)}</div>
${this.failure?A`<p class="alert" role="alert">
${R(this.failure)} ${e?r("conflict.now",{text:e}):d}
</p>`:d}
<div class="buttons">
${u(r("cancel"),()=>this.formDialog.close())}
<button class="filled" aria-busy=${this.busy}>
${V&&!H.label?r("conflict.overwrite"):H.label??r("save")}
</button>
</div>
</form>`}render(){let{form:H,message:V}=this,e=()=>{this.message=void 0,V?.undo?.()},M=()=>this.formDialog.open||(this.form=void 0),t=i=>{this.menuDialog.close(),i.run()};return A`
<dialog id="form" aria-labelledby="title" @close=${M}>
${H?g1(H,this.renderForm(H)):d}
</dialog>
<dialog id="question" role="alertdialog" aria-labelledby="asked">
<form method="dialog">
<p id="asked">${this.question}</p>
<div class="buttons">
<button value="no">${r("no")}</button>
<button value="yes" class="filled">${r("yes")}</button>
</div>
</form>
</dialog>
<dialog
id="menu"
aria-label=${r("more")}
@click=${()=>this.menuDialog.close()}
@keydown=${this.onMenuKey}
>
${this.actions.map(i=>A`<button class=${i.danger?"danger":""} @click=${()=>t(i)}>
${z(i.icon)}${i.label}
</button>`)}
</dialog>
<div class="toasts" role="status">
${V?A`<div class="toast">
<span>${V.text}</span>${V.undo?u(r("undo"),e):d}
</div>`:d}
</div>
`}};T.styles=[X,o3],m([f()],T.prototype,"form",2),m([f()],T.prototype,"failure",2),m([f()],T.prototype,"busy",2),m([f()],T.prototype,"question",2),m([f()],T.prototype,"actions",2),m([f()],T.prototype,"message",2),m([I("#form")],T.prototype,"formDialog",2),m([I("#question")],T.prototype,"questionDialog",2),m([I("#menu")],T.prototype,"menuDialog",2),T=m([O("hestia-overlays")],T);var k=class extends b{constructor(){super(...arguments);this.loading=!1;this.stale=!1;this.onChange=H=>{H.some(V=>this.topics.includes(V))&&this.reload()}}connectedCallback(){super.connectedCallback(),this.hestia.listeners.add(this.onChange),this.reload()}disconnectedCallback(){super.disconnectedCallback(),this.hestia.listeners.delete(this.onChange)}async reload(){if(this.stale=!0,!this.loading){for(this.loading=!0;this.stale&&this.hestia.link==="live";){this.stale=!1;try{[this.data,this.failure]=[await this.load(),void 0]}catch(H){this.failure=H??{}}}this.loading=!1,this.hestia.overlays.refresh()}}render(){let H=this.failure&&this.hestia.link==="live";return A`${H?A`<p class="alert" role="alert">
${R(this.failure)} ${u(r("retry"),()=>this.reload())}
</p>`:d}
${this.data===void 0?d:this.show(this.data)}`}};k.styles=[X,a3],m([D({attribute:!1})],k.prototype,"hestia",2),m([f()],k.prototype,"data",2),m([f()],k.prototype,"failure",2);var d2=30,L0=990,e0=["all","mine","changes","problems","model"],M0=["not_confirmed","unavailable","refused"];function r0({name:L,status:C,before:H,after:V}){let e=M0.includes(C),t=C==="changed"&&H&&V?H===V?V:`${H} → ${V}`:r(`status.${C}`);return A`<span class="receipt ${e?"bad":"good"}"
>${z(e?U2:$1)}<span>${L}: ${t}</span></span
>`}function t0(L){let C=c(L.asked);return L.channel==="unattended"?[H5,C||r("activity.unattended")]:L.private?[p5,r("activity.private")]:C?[L.model===null?s5:e5,C]:[a5,L.reply||r("activity.change")]}var w1=class extends k{constructor(){super(...arguments);this.topics=["activity"];this.only="all";this.search="";this.limit=d2}load(){let{only:H,search:V,limit:e,olderThan:M}=this;return this.hestia.call("activity",{only:H,search:V,limit:e,before:M})}narrow(H,V){[this.only,this.search,this.limit,this.olderThan]=[H,V,d2,void 0],this.reload()}more(H){this.limit<L0?this.limit+=d2:[this.limit,this.olderThan]=[d2,H.at(-1)?.id],this.reload()}entry(H){let{hestia:V}=this,[e,M]=t0(H),t=()=>V.press("activity/undo",{entry:H.id}),i=async()=>await V.overlays.confirm(r("activity.ask_erase"))&&V.press("activity/erase",{entry:H.id}),a=H.elapsed_ms!==null&&H.asked,o=H.model===null?r("activity.no_model"):H.model||r("filter.model");return g({icon:e,title:M,lines:[H.asked&&H.reply&&A`<span class="reply">${H.reply}</span>`,...H.receipts.map(r0),w(b1(H.at),H.who,H.place,!H.asked&&H.reply&&r("activity.button"),F(`channel.${H.channel}`),a&&o,a&&y1(H.elapsed_ms??0))],look:H.failed?"tall trouble":"tall",end:[H.undo?y({label:r("undo"),icon:f5,run:t},M):d,_(V,M,[!!(H.asked||H.reply)&&{label:r("activity.erase"),icon:r5,run:i,danger:!0}])]})}show({entries:H,more:V}){let e=new Map;for(let t of H){let i=w2(t.at);e.set(i,[...e.get(i)??[],t])}let M=r(this.search||this.only!=="all"?"empty.found":"empty.activity");return A`${o2(t=>this.narrow(this.only,t))}
<div class="chips filters">
${e0.map(t=>A`<button class="chip" aria-pressed=${t===this.only} @click=${()=>this.narrow(t,this.search)}>${r(`filter.${t}`)}</button>`)}
</div>
${[...e].map(([t,i])=>l(t,S(i.map(a=>this.entry(a)))))}
${H.length?d:l(r("tab.activity"),s(M))}
${V?u(r("show_more"),()=>this.more(H),"tonal"):d}`}};m([f()],w1.prototype,"only",2),w1=m([O("hestia-activity")],w1);var i0=3e6,A3=300,d3=L=>L.length>A3?`${L.slice(0,A3)}…`:L,a1=(L,C)=>C.length?A`<div>
<h3>${L}</h3>
<ul>
${C.map(H=>A`<li>${H}</li>`)}
</ul>
</div>`:d;function n3(L,C,H){let V=()=>L.overlays.open({title:r("persona"),body:()=>h("text",r("persona.hint"),{value:C.text,placeholder:C.default,rows:10}),submit:(M,t)=>L.change("persona/save",{text:Z(M,"text"),version:t?void 0:C.version}),current:()=>d3(H()?.text??"")}),e=A`<div class="body">
<p class="title">${d3(C.text.trim()||C.default)}</p>
${s(r("persona.hint"))}
</div>`;return l(r("persona"),e,u(r("edit"),V))}async function a0(L){let C=await L.call("brain/export");await L.overlays.open({title:r("brain.export"),label:r("brain.download"),body:()=>[s(r("brain.unencrypted")),a1(r("brain.files"),C.files),a1(r("brain.left_out"),C.left_out)],submit:()=>{let H=Uint8Array.from(atob(C.bundle),e=>e.charCodeAt(0)),V=URL.createObjectURL(new Blob([H]));return Object.assign(document.createElement("a"),{href:V,download:"hestia.uniqent"}).click(),Promise.resolve(!0)}})}async function o0(L,C){if(C.size>i0)return L.overlays.toast(r("brain.too_large"));let H=new Uint8Array(await C.arrayBuffer()),V=btoa(Array.from(H,i=>String.fromCharCode(i)).join("")),e=await L.call("brain/plan",{bundle:V}),M=e.credentials.filter(({stored:i})=>!i),t=r(e.known?"brain.known":"brain.unknown",{key:e.signer??""});await L.overlays.open({title:r("brain.import"),label:r("brain.import"),body:()=>[A`<p>${e.name} · ${e.author}</p>`,e.signer?s(t):A`<p class="alert">${r("brain.unsigned")}</p>`,a1(r("brain.files"),e.writes.map(i=>`${i.path} (${r(`brain.${i.change}`)}): ${i.summary}`)),a1(r("brain.servers"),e.servers),a1(r("routines"),e.routines),a1(r("brain.paused"),e.paused),a1(r("brain.warnings"),e.warnings),M.map(({ref:i,label:a,required:o})=>h(i,a,{type:"password",required:o}))],submit:i=>{let a=Object.fromEntries(M.map(({ref:o})=>[o,Z(i,o)]));return L.change("brain/import",{bundle:V,version:e.version,credentials:a})}})}function p3(L){let C=e=>L.overlays.toast(R(e)),H=()=>{let e=Object.assign(document.createElement("input"),{type:"file"});e.onchange=()=>e.files?.[0]&&o0(L,e.files[0]).catch(C),e.click()},V=async()=>await L.overlays.confirm(r("brain.ask_rollback"))&&L.press("brain/rollback",{});return l(r("brain"),A`<div class="body">
${s(r("brain.hint"))}
<div class="buttons">
${u(r("brain.export"),()=>a0(L).catch(C),"tonal")}
${u(r("brain.import"),H,"tonal")} ${u(r("brain.rollback"),V)}
</div>
</div>`)}var F2=50,p2=(L,C,H)=>L.overlays.open({title:r(C.version?"edit":"add.phrase"),body:()=>[h("said",r("field.said"),{value:C.said,required:!0}),h("meant",r("field.meant"),{value:C.meant,required:!0}),s(r("phrase.hint"))],submit:(V,e)=>L.change("phrases/change",{id:C.version&&C.said,version:e?void 0:C.version,said:Z(V,"said"),meant:Z(V,"meant")}),current:H}),n2=class extends k{constructor(){super(...arguments);this.topics=["activity"];this.search="";this.limit=F2}async load(){let{hestia:H,search:V,limit:e}=this,M=H.admin?await H.call("persona"):void 0;return{...await H.call("memory",{search:V,limit:e}),persona:M}}editFact(H){return this.hestia.overlays.open({title:r(H?"edit":"add.fact"),body:()=>[h("text",r("field.fact"),{value:H?.text,rows:3,required:!0}),H?d:l1("shared",r("field.shared"))],submit:V=>H?this.hestia.change("facts/change",{id:H.id,text:Z(V,"text")}):this.hestia.change("facts/add",{text:Z(V,"text"),shared:V.has("shared")})})}actions(H,V,e){return _(this.hestia,H,[{label:r("edit"),icon:Y,run:V},{label:r("forget"),icon:G,run:e,danger:!0}])}fact(H){let V=()=>this.hestia.press("facts/change",{id:H.id});return g({icon:H.shared?n5:_2,title:c(H.text),lines:[w(r1({...H,owner:null}),H.outside&&r("fact.outside"))],end:this.actions(H.text,()=>this.editFact(H),V)})}phrase(H){let{said:V,version:e}=H,M=()=>this.data?.phrases.find(i=>i.said===V)?.meant,t=()=>this.hestia.press("phrases/change",{id:V,version:e});return g({icon:i5,title:c(V),lines:[`→ ${H.meant}`],end:this.actions(V,()=>p2(this.hestia,H,M),t)})}narrow(H,V){[this.search,this.limit]=[H,V],this.reload()}show({facts:H,count:V,phrases:e,persona:M}){let{hestia:t}=this,i=u(r("show_more"),()=>this.narrow(this.search,this.limit+F2));return A`${o2(a=>this.narrow(a,F2))}
<div class="columns">
${l(r("facts"),[S(H.map(a=>this.fact(a)),r(this.search?"empty.found":"empty.facts")),V>H.length?i:d],$(r("add.fact"),()=>this.editFact()))}
<div class="column">
${l(r("phrases"),S(e.map(a=>this.phrase(a)),r(this.search?"empty.found":"empty.phrases")),$(r("add.phrase"),()=>p2(t,{})))}
${M?[n3(t,M,()=>this.data?.persona),p3(t)]:d}
</div>
</div>`}};n2=m([O("hestia-memory")],n2);var A0=8,P1=class extends k{constructor(){super(...arguments);this.topics=["activity","health"];this.whole=!1}load(){return this.hestia.call("guide")}examples({examples:H}){let V=M=>{this.hestia.draft=M,this.hestia.go("today")},e=[...new Set(H.map(({topic:M})=>M))];return l(r("guide.title"),[s(r(e.length?"guide.hint":"empty.examples")),e.map(M=>[A`<h3>${F(`topic.${M}`)??c(M)}</h3>`,a2(H.filter(t=>t.topic===M).map(({text:t})=>t),V)])])}declined({declined:H}){let{hestia:V}=this,e=H.map(({at:M,text:t})=>g({icon:o5,title:c(t),lines:[p1(M)],look:"off",end:[u(r("guide.teach"),()=>p2(V,{said:t})),y({label:r("dismiss"),icon:N1,run:()=>V.press("guide/dismiss",{text:t})},t)]}));return l(r("guide.declined"),S(e,r("empty.declined")))}device(H,{entity_id:V,name:e,area:M}){let t={entityId:V,view:"settings"},i=()=>this.dispatchEvent(new CustomEvent("hass-more-info",{bubbles:!0,composed:!0,detail:t})),a=y({label:r("guide.open"),icon:_1,run:i},V);return g({icon:H,title:e,lines:[M?`${M} · ${V}`:V],look:"off",end:a})}show(H){let{unexposed:V,collisions:e}=H,M=this.whole?V:V.slice(0,A0),t=()=>this.hestia.go("/config/voice-assistants/expose");return A`<div class="columns">
${this.examples(H)}
<div class="column">
${this.declined(H)}
${e.length?l(r("guide.collisions"),[s(r("guide.collisions_hint")),S(e.flat().map(i=>this.device(L5,i)))]):d}
${V.length?l(r("guide.unexposed"),[s(r("guide.unexposed_hint")),S(M.map(i=>this.device(W1,i))),M.length<V.length?u(r("show_more"),()=>this.whole=!0):d],u(r("guide.expose"),t)):d}
</div>
</div>`}};m([f()],P1.prototype,"whole",2),P1=m([O("hestia-guide")],P1);var m3="important",d0=" !"+m3,B1=A1(class extends J{constructor(L){if(super(L),L.type!==q.ATTRIBUTE||L.name!=="style"||L.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(L){return Object.keys(L).reduce((C,H)=>{let V=L[H];return V==null?C:C+`${H=H.includes("-")?H:H.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${V};`},"")}update(L,[C]){let{style:H}=L.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(C)),this.render(C);for(let V of this.ft)C[V]==null&&(this.ft.delete(V),V.includes("-")?H.removeProperty(V):H[V]=null);for(let V in C){let e=C[V];if(e!=null){this.ft.add(V);let M=typeof e=="string"&&e.endsWith(d0);V.includes("-")||M?H.setProperty(V,M?e.slice(0,-11):e,M?m3:""):H[V]=e}}return B}});var n0={alarm:W2,timer:g5,action:d5},T1=class extends b{createRenderRoot(){return this}connectedCallback(){super.connectedCallback(),this.ticking=setInterval(()=>this.requestUpdate(),500)}disconnectedCallback(){super.disconnectedCallback(),clearInterval(this.ticking)}render(){let{paused_s:C,at:H,length_s:V}=this.timer,e=C??(H??0)-M2(),M=`${Math.min(100,Math.max(0,100*e/(V||e)))}%`;return A`<div class="count" role="timer">${M3(e)}</div>
<div class="meter"><div style=${B1({width:M})}></div></div>`}};m([D({attribute:!1})],T1.prototype,"timer",2),T1=m([O("hestia-countdown")],T1);async function m2(L){let C=await L.call("wakes");return L3(C.now),C}function R2(L){return L.private&&L.kind!=="alarm"&&L.kind!=="timer"?r("private"):L.text?c(L.text):L.kind==="timer"?`${r("kind.timer")}, ${e2(L.length_s/60,"minute")}`:r(L.kind==="alarm"?"kind.alarm":"kind.reminder")}function s3(L){let C=L.repeat&&(L.when?r3(L.when.weekdays):c(L.repeat));return L.at===null?w(r("paused"),C,L.when?.time):w(p1(L.at),C)}var v3=(L,C)=>(H,V)=>()=>L.press("wakes/change",{id:C.id,version:C.version,verb:H,seconds:V});function D2(L,C){let[H,V]=[v3(L,C),R2(C)];return g({icon:q2,title:V,lines:[w(C.ringing?r("ringing"):b1(C.at??M2()),t1(C.place))],look:C.ringing?"trouble":"off",end:[y({label:r("snooze"),icon:I2,run:H("snooze",600)},V),C.ringing?u(r("stop"),H("dismiss"),"tonal"):d]})}function l2(L,C,H){if(C.ringing)return D2(L,C);let[V,e,M]=[v3(L,C),R2(C),C.kind==="timer"],[t,i]=[C.at===null,!C.fixed],a=t?{label:r("resume"),icon:s1,run:V("resume")}:{label:r("pause"),icon:U1,run:V("pause")},o=()=>E2(L,C.kind,H,C),p=w(C.kind!=="action"&&t1(C.place),r1(C));return g({icon:n0[C.kind]??Q2,title:M?A`${e}<hestia-countdown .timer=${C}></hestia-countdown>`:e,lines:[M?"":s3(C),w(M&&t&&r("paused"),p),C.error&&A`<span class="bad">${C.error}</span>`],look:C.error?"trouble":t?"off":"",end:[i?y(a,e):d,_(L,e,[i&&!M&&!C.private&&{label:r("edit"),icon:Y,run:o},M&&{label:r("extend"),icon:G1,run:V("extend",60)},!!C.repeat&&!t&&{label:r("skip"),icon:h5,run:V("skip")},C.skips&&!t&&i&&{label:r("unskip"),icon:x5,run:V("resume")},{label:r("delete"),icon:G,run:V("cancel"),danger:!0}])]})}var l3=(L,C)=>Array.from({length:L},(H,V)=>[k1(V),C(V)]);function p0(L,C){let{time:H="08:00",date:V="",weekdays:e=[]}=C?.when??{},M=C&&!C.when?"keep":e.length?"week":"once",t=Z(L,"repeat")||M,i=["once","week","month","year"].map(o=>[o,r(`repeat.${o}`)]);M==="keep"&&i.unshift([M,c(C?.repeat??"")]);let a=t3();return A`${i1("repeat",r("field.repeat"),i,M)}
${t==="keep"?d:A`<div class="pair">
${i1("hour",r("field.hour"),l3(24,e3),H.slice(0,2))}
${i1("minute",r("field.minute"),l3(60,k1),H.slice(3))}
</div>
${t==="week"?d:h("date",r(t==="once"?"field.date_optional":"field.date"),{type:"date",value:V,required:t!=="once"})}`}
${t==="week"?A`<fieldset>
<legend>${r("field.days")}</legend>
<div class="days">
${B2().map(o=>A`<label><input type="checkbox" name="days" value=${o} aria-label=${r2(o,"long")} ?checked=${e.length?e.includes(o):o<5} />${r2(o,"short").replace(".","")}</label>`)}
</div>
</fieldset>`:d}
${a?s(r("field.zone",{zone:a})):d}`}function m0(L){let[C,H]=[Z(L,"repeat"),`${Z(L,"hour")}:${Z(L,"minute")}`],V=L.getAll("days").map(Number).sort();if(L.has("minutes"))return{seconds:Number(Z(L,"minutes"))*60};if(C==="keep")return;if(C==="week"&&!V.length)throw Object.assign(new Error(r("error.no_days")),{code:"invalid"});let e=C==="month"||C==="year"?C:void 0;return{time:H,date:Z(L,"date")||void 0,weekdays:V,every:e}}function E2(L,C,H,V){let e=H()?.places??[],M=C==="alarm"||C==="timer",t=e.find(({key:o})=>o.startsWith("satellite:")),i=V?V.place:M?t:void 0,a=M?h("text",r("field.name"),{value:V?.text}):h("text",r("field.note"),{value:V?.text,required:!0});return L.overlays.open({title:V?r("edit"):r(M?`add.${C}`:"add.reminder"),body:o=>[C==="action"?s(c(V?.text??"")):a,C==="timer"?h("minutes",r("field.minutes"),{type:"number",value:10,min:.1,required:!0}):p0(o,V),C==="action"?d:A2(e,i),V?d:l1("shared",r("field.shared"),C==="timer")],submit:(o,p)=>{let[n,v,x]=[m0(o),Z(o,"text"),Z(o,"place")];return V?L.change("wakes/edit",{id:V.id,version:p?void 0:V.version,text:C==="action"||v===V.text?void 0:v,when:JSON.stringify(n)===JSON.stringify(V.when)?void 0:n,place:x&&x!==V.place.key?x:void 0}):L.change("wakes/add",{kind:C,text:v,when:n,place:x||void 0,shared:o.has("shared")})},current:()=>{let o=H()?.wakes.find(({id:p})=>p===V?.id);return o&&w(R2(o),s3(o),t1(o.place))}})}var x3=["above","below","minutes"];function s2(L,C,H){let{id:V,version:e,paused:M}=C,t=n=>()=>L.press("watches/change",{id:V,version:e,verb:n}),i=C.private?r("private"):c(C.summary),a=!C.private&&!C.vital,o=M?{label:r("resume"),icon:s1,run:t("resume")}:{label:r("pause"),icon:U1,run:t("pause")},p=()=>L.overlays.open({title:r("edit"),body:()=>[s(i),x3.filter(n=>n in C.fields).map(n=>h(n,r(`watch.${n}`),{type:"number",value:C.fields[n],required:!0})),"note"in C.fields?h("note",r("watch.note"),{value:C.fields.note}):d,C.alerts?A2(H()?.places??[],C.place):d,l1("standing",r("watch.standing"),C.fields.standing)],submit:(n,v)=>{let x=x3.filter(K=>n.has(K)).map(K=>[K,Number(Z(n,K))]),P=Z(n,"place");return L.change("watches/edit",{id:V,version:v?void 0:e,...Object.fromEntries(x),note:n.has("note")?Z(n,"note"):void 0,standing:n.has("standing"),place:P&&P!==C.place.key?P:void 0})},current:()=>H()?.watches.find(n=>n.id===V)?.summary});return g({icon:C.vital?c5:I1,title:i,lines:[w(M&&r("paused"),C.alerts&&t1(C.place),r1(C)),C.lost.length>0&&A`<span class="bad">${r("watch.lost",{names:C.lost.join(", ")})}</span>`],look:C.lost.length?"trouble":M?"off":"",end:[a||M&&!C.private?y(o,i):d,_(L,i,[a&&{label:r("edit"),icon:Y,run:p},{label:r("delete"),icon:G,run:t("cancel"),danger:!0}])]})}var u3=L=>L.overlays.open({title:r("add.watch"),body:()=>[h("text",r("watch.sentence"),{required:!0}),s(r("empty.watches"))],submit:C=>L.change("watches/add",{text:Z(C,"text")})}),z2=(L,C,H)=>L.overlays.open({title:r(H?"edit":"add.routine"),body:()=>[h("name",r("field.said"),{value:H?.name,required:!0}),h("steps",r("routine.steps"),{value:H?.steps.join(`
`),rows:5,required:!0})],submit:(V,e)=>L.change("routines/save",{id:H?.name,version:e?void 0:H?.version,name:Z(V,"name"),steps:Z(V,"steps").split(`
`)}),current:()=>C()?.find(({name:V})=>V===H?.name)?.steps.join("; ")});function Z3(L,C,H){let{name:V,version:e}=C,M=()=>L.press("routines/forget",{id:V,version:e});return g({icon:v5,title:c(V),lines:[C.steps.map(c).join(" · "),r1(C)],end:[y({label:r("run"),icon:s1,run:()=>L.press("say",{text:V})},V),_(L,V,[{label:r("edit"),icon:Y,run:()=>z2(L,H,C)},{label:r("delete"),icon:G,run:M,danger:!0}])]})}var v2=class extends k{constructor(){super(...arguments);this.topics=["wakes","watches","activity","health"]}async load(){let[H,{watches:V},{routines:e}]=await Promise.all([m2(this.hestia),this.hestia.call("watches"),this.hestia.call("routines")]);return{...H,watches:V,routines:e}}show({wakes:H,watches:V,routines:e}){let{hestia:M}=this,[t,i]=[()=>this.data,()=>this.data?.routines],a=(...n)=>H.filter(({kind:v})=>n.includes(v)).map(v=>l2(M,v,t)),o=(n,...v)=>l(r(`${n}s`),S(a(n,...v),r(`empty.${n}s`)),$(r(`add.${n}`),()=>E2(M,n,t))),p=a("action");return A`<div class="columns">
<div class="column">
${o("reminder","note","request")} ${o("alarm")} ${o("timer")}
</div>
<div class="column">
${l(r("watches"),S(V.map(n=>s2(M,n,t)),r("empty.watches")),$(r("add.watch"),()=>u3(M)))}
${l(r("routines"),S(e.map(n=>Z3(M,n,i)),r("empty.routines")),$(r("add.routine"),()=>z2(M,i)))}
${p.length?l(r("actions"),S(p)):d}
</div>
</div>`}};v2=m([O("hestia-planned")],v2);var x2=A1(class extends J{constructor(L){if(super(L),L.type!==q.PROPERTY&&L.type!==q.ATTRIBUTE&&L.type!==q.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!G5(L))throw Error("`live` bindings can only contain a single expression")}render(L){return L}update(L,[C]){if(C===B||C===d)return C;let H=L.element,V=L.name;if(L.type===q.PROPERTY){if(C===H[V])return B}else if(L.type===q.BOOLEAN_ATTRIBUTE){if(!!C===H.hasAttribute(V))return B}else if(L.type===q.ATTRIBUTE&&H.getAttribute(V)===C+"")return B;return L2(L),C}});var F1="own",c3="nvidia";async function S3(L,C){let{verdicts:H}=await L.call("models/test",C).catch(V=>({verdicts:[{ok:!1,text:R(V)}]}));return H.map(({ok:V,text:e})=>A`<p class=${V?"good":"bad"}>${e}</p>`)}function $2(L){let[C,H,V]=["url","model","key"].map(e=>Z(L,e)||void 0);return{provider:Z(L,"provider"),url:C,model:H,key:V}}function l0(L,{providers:C}){let[H,V]=[[],d],e=i=>{V=i,L.overlays.refresh()},M=async i=>{try{({names:H}=await L.call("models/list",{offer:$2(i)})),e(s(r("model.found",{count:H.length})))}catch(a){e(A`<p class="bad">${R(a)}</p>`)}},t=async i=>{e(s(r("model.testing"))),e(await S3(L,{offer:$2(i)}))};return L.overlays.open({title:r("add.model"),body:i=>{let a=Z(i,"provider")||F1;return[i1("provider",r("model.provider"),[[F1,r("model.own")],...Object.entries(C)]),a===F1?h("url",r("model.url"),{required:!0,placeholder:"http://192.168.1.20:11434/v1"}):s(r("model.cloud")),h("key",r(a===F1?"model.key_optional":"model.key"),{type:"password"}),h("model",r(a===c3?"model.name_optional":"model.name"),{required:a!==c3&&a!==F1,suggestions:H.map(o=>[o])}),A`<div class="chips">
${u(r("model.find"),()=>M(i),"tonal")}${u(r("model.test"),()=>t(i),"tonal")}
</div>
<div role="status">${V}</div>`]},submit:i=>L.change("models/add",{offer:$2(i)})})}function h3(L,C,H,V){let e=C.models.flatMap(({entry:o})=>o??[]),M=o=>L.press("models/order",{entries:o,version:C.version});function t({entry:o,name:p}){if(o===null)return d;let[n,v]=[e.indexOf(o),e.filter(E1=>E1!==o)],x=E1=>()=>M([...v.slice(0,E1),o,...v.slice(E1)]),P=async()=>await L.overlays.confirm(r("model.ask_remove",{name:p}))&&M(v),K=async()=>{H.set(o,r("model.testing")),V(),H.set(o,await S3(L,{entry:o})),V()};return _(L,p,[{label:r("model.test"),icon:t5,run:K},n>0&&{label:r("model.earlier"),icon:j2,run:x(n-1)},n<v.length&&{label:r("model.later"),icon:G2,run:x(n+1)},{label:r("remove"),icon:G,run:P,danger:!0}])}let i=C.models.map((o,p)=>g({icon:o.local?Z5:V5,title:`${p+1}. ${o.name}`,lines:[w(new URL(o.url).host,o.has_key&&r("model.has_key")),o.problem&&A`<span class="bad">${o.problem}</span>`,A`<div role="status">${H.get(o.entry??"")}</div>`],look:o.problem?"trouble":"",end:t(o)})),a=i.length?[s(r("models.hint")),S(i)]:s(r("empty.models"));return l(r("models"),a,$(r("add.model"),()=>l0(L,C)))}var s0=["var(--primary-color)","var(--accent-color)","var(--disabled-text-color)"],g3=W`
.plots {
display: grid;
gap: 24px 32px;
grid-template-columns: repeat(auto-fit, minmax(min(100%, 400px), 1fr));
padding: 0 16px 10px;
}
figure {
display: grid;
gap: 4px;
margin: 0;
align-content: end;
}
figcaption {
font-weight: 500;
}
.bars {
display: flex;
gap: 2px;
height: 90px;
border-top: 1px dashed var(--divider-color);
border-bottom: var(--line);
}
.bars > div {
display: flex;
flex: 1;
flex-direction: column-reverse;
}
.bars > div:hover {
background: var(--shade);
}
.axis,
.legend {
display: flex;
flex-wrap: wrap;
gap: 0 12px;
color: var(--soft);
font-size: 12px;
}
.axis {
justify-content: space-between;
}
.legend i {
display: inline-block;
width: 8px;
height: 8px;
margin-inline-end: 4px;
border-radius: 2px;
}
`;function u2(L,C,H,V,e=0){let M=p=>V.reduce((n,[,v])=>n+v(p),0),t=Math.max(...L.map(M));if(!t)return d;let i=p=>`${P2(p.day)}: ${V.map(([n,v])=>`${r(n)} ${H(v(p))}`).join(", ")}`,a=p=>({background:s0[e+p]}),o=p=>V.map(([,n],v)=>A`<div
style=${B1({height:`${100*n(p)/t}%`,...a(v)})}
></div>`);return A`<figure>
<figcaption>${r(C)}</figcaption>
<div class="axis">
<span>${H(t)}</span
><span class="legend"
>${V.map(([p],n)=>A`<span><i style=${B1(a(n))}></i>${r(p)}</span>`)}</span
>
</div>
<div class="bars" role="img" aria-label=${L.filter(M).map(i).join("; ")}>
${L.map(p=>A`<div title=${i(p)}>${o(p)}</div>`)}
</div>
<div class="axis">
${[L[0],L.at(-1)].map(p=>A`<span>${p&&P2(p.day)}</span>`)}
</div>
</figure>`}function f3(L){let C=e=>L.reduce((M,t)=>M+e(t),0),H=C(e=>e.turns);if(!H)return l(r("usage"),s(r("empty.activity")));let V=n1(C(e=>e.without_model.count)/H,{style:"percent"});return l(r("usage"),[s(r("usage.summary",{count:n1(H),share:V})),A`<div class="plots">
${u2(L,"usage.requests",n1,[["activity.no_model",e=>e.without_model.count],["filter.model",e=>e.with_model.count],["usage.declined",e=>e.not_understood.count]])}
${u2(L,"usage.speed",y1,[["activity.no_model",e=>e.without_model.latency_ms.p50??0]])}
${u2(L,"usage.tokens",n1,[["usage.sent",e=>e.with_model.prompt_tokens],["usage.received",e=>e.with_model.completion_tokens]])}
${u2(L,"usage.speed",y1,[["filter.model",e=>e.with_model.latency_ms.p50??0]],1)}
</div>`])}var v0=1e4,O3={sensitive:S5,denylist:X2,cloud_cameras:Y2},k3=L=>L.startsWith("camera."),R1=class extends k{constructor(){super(...arguments);this.topics=["activity","health"];this.trials=new Map;this.summed=0}async load(){let{hestia:H,data:V}=this,e=V&&Date.now()<this.summed+v0;e||(this.summed=Date.now());let[M,t,{days:i}]=await Promise.all([H.call("settings"),H.call("attention"),e?V:H.call("usage")]);return{...M,...t,days:i}}nameOf(H){return this.hestia.hass.states[H]?.attributes.friendly_name??H}addDevice(H){let{hestia:V}=this,e=Object.keys(V.hass.states).filter(M=>H!=="cloud_cameras"||k3(M)).map(M=>[M,this.nameOf(M)]);return V.overlays.open({title:r(`add.${H}`),body:()=>[h("device",r("rules.device"),{required:!0,suggestions:e}),s(r("rules.pattern"))],submit:M=>{let t=Z(M,"device"),i=e.filter(([,o])=>o.toLowerCase()===t.toLowerCase()).map(([o])=>o);if(!i.length&&!t.includes("*")&&!(t in V.hass.states))throw Object.assign(new Error(r("rules.unknown",{name:t})),{code:"invalid"});let a=new Set([...this.data?.rules[H]??[],...i.length?i:[t]]);return V.change("settings/rules",{[H]:[...a],version:this.data?.version})}})}devices(H,{rules:V,version:e}){return V[H].map(M=>{let[t,i]=[this.nameOf(M),V[H].filter(p=>p!==M)],a=async()=>await this.hestia.overlays.confirm(r("rules.ask_remove",{name:t}))&&this.hestia.press("settings/rules",{[H]:i,version:e}),o=y({label:r("remove"),icon:N1,run:a},t);return g({icon:O3[H],title:t,lines:[t!==M&&M],end:o})})}guarded(H){let{rules:V,guarded:e,version:M}=H,t=a=>{a.preventDefault(),this.hestia.press("settings/rules",{confirm:V.confirm==="always"?"auto":"always",version:M})},i=e.map(a=>g({icon:O3.sensitive,title:this.nameOf(a),lines:[r("rules.built_in")],look:"off"}));return l(r("rules.sensitive"),[s(r("rules.sensitive_hint")),A`<label class="check"
><input
type="checkbox"
.checked=${x2(V.confirm==="always")}
@click=${t}
/>${r("rules.always")}</label
>`,S([...i,...this.devices("sensitive",H)])],$(r("add.sensitive"),()=>this.addDevice("sensitive")))}show(H){let V=H.problems.map(({kind:M,detail:t})=>g({icon:z1,title:F(`problem.${M}`)??r("problem.other",{name:M}),lines:[t],look:"trouble"})),e=M=>l(r(`rules.${M}`),[s(r(`rules.${M}_hint`)),S(this.devices(M,H))],$(r(`add.${M}`),()=>this.addDevice(M)));return A`<div class="columns">
<div class="column">
${l(r("health"),S(V.length?V:[g({icon:$1,title:r("health.ok")})]))}
${h3(this.hestia,H,this.trials,()=>this.requestUpdate())}
${Object.keys(this.hestia.hass.states).some(k3)?e("cloud_cameras"):""}
</div>
<div class="column">${this.guarded(H)} ${e("denylist")}</div>
</div>
${f3(H.days)}`}};R1.styles=[...k.styles,g3],R1=m([O("hestia-settings")],R1);var x0=6,U=class extends b{constructor(){super(...arguments);this.failure="";this.busy=!1;this.look=async()=>{let H=this.hestia.draft;if(!H.trim())return this.input.focus();await this.attempt(async()=>{let V=await this.hestia.call("preview",{text:H});H===this.hestia.draft&&(this.preview=V)})};this.send=H=>{H?.preventDefault();let V=this.hestia.draft;V.trim()&&this.exchange(V,"say",{text:V})};this.typed=()=>{[this.hestia.draft,this.preview]=[this.input.value,void 0]}}async suggest(H){this.hestia.draft=H,this.input.focus(),await this.look()}firstUpdated(){this.hestia.draft&&this.suggest(this.hestia.draft)}async attempt(H){this.busy||([this.busy,this.preview,this.failure]=[!0,void 0,""],await H().catch(V=>this.failure=R(V)),this.busy=!1)}exchange(H,V,e){return this.attempt(async()=>{let{hestia:M}=this,t=await M.call(V,e,"box"),i={mine:!0,text:M.lines.at(-1)?.outcome?.secret?"••••":H},a={mine:!1,text:t.text??"",outcome:t};M.lines=[...M.lines,i,a].slice(-x0),M.draft===H&&(M.draft=""),this.input.focus()})}renderAnswers({outcome:H}){let V=e=>u(r(e?"yes":"no"),()=>this.exchange(r(e?"yes":"no"),"answer",{yes:e}),"tonal");return H?.yes_no?A`<div class="answers">${V(!0)}${V(!1)}</div>`:d}renderPreview({would:H,text:V,details:e={}}){return A`<div class="preview">
<p class="hint">${r(`would.${H}`)}</p>
${V?A`<p>${c(V)}</p>`:d}
${Object.entries(e).map(([M,t])=>A`<p>${[F(`detail.${M}`),c([t].flat().join(", "))].filter(Boolean).join(": ")}</p>`)}
${H==="answer"||H==="refuse"?d:u(r("ask.go"),this.send,"tonal")}
</div>`}render(){let{lines:H,draft:V}=this.hestia,e=H.at(-1);return A`
<div role="log">
${H.map(({mine:M,text:t})=>A`<p class="line ${M?"mine":""}">${t}</p>`)}
</div>
${e?this.renderAnswers(e):d}
<form @submit=${this.send}>
<input
type=${e?.outcome?.secret?"password":"text"}
autocomplete="off"
enterkeyhint="send"
maxlength="6000"
placeholder=${r("ask.label")}
aria-label=${r("ask.label")}
.value=${x2(V)}
@input=${this.typed}
/>
${y({label:r("ask.preview"),icon:I1,run:this.look})}
<button
class="icon filled"
title=${r("ask.send")}
aria-label=${r("ask.send")}
aria-busy=${this.busy}
>
${z(u5)}
</button>
</form>
<div role="status">
${this.failure?A`<p class="alert">${this.failure}</p>`:d}
${this.preview?this.renderPreview(this.preview):d}
</div>
`}};U.styles=[X,W`
:host,
[role="log"] {
display: grid;
gap: 8px;
grid-template-columns: minmax(0, 1fr);
}
[role="log"]:not(:has(p)),
[role="status"]:not(:has(*)) {
position: absolute;
}
form {
display: flex;
align-items: center;
gap: 4px;
padding: 6px;
border: var(--line);
border-radius: 28px;
background: var(--paper);
}
form:has(input:focus-visible) {
outline: 2px solid var(--accent);
outline-offset: -1px;
}
input,
input:focus-visible {
border: 0;
border-radius: 22px;
outline: 0;
text-overflow: ellipsis;
}
.line,
.preview {
padding: 10px 14px;
border: var(--line);
border-radius: 16px;
background: var(--paper);
font-size: 15px;
line-height: 1.4;
overflow-wrap: anywhere;
}
.line {
justify-self: start;
max-width: 85%;
white-space: pre-line;
}
.line.mine {
justify-self: end;
border-color: transparent;
background: var(--tint);
}
.preview {
display: grid;
gap: 4px;
justify-items: start;
border-style: dashed;
}
.preview .hint {
font-size: 13px;
}
.answers {
display: flex;
gap: 8px;
}
`],m([D({attribute:!1})],U.prototype,"hestia",2),m([f()],U.prototype,"preview",2),m([f()],U.prototype,"failure",2),m([f()],U.prototype,"busy",2),m([I("input")],U.prototype,"input",2),U=m([O("hestia-ask")],U);var N2=5,D1=class extends k{constructor(){super(...arguments);this.topics=["wakes","watches","activity","health"]}async load(){let[H,V,{watches:e}]=await Promise.all([m2(this.hestia),this.hestia.call("attention"),this.hestia.call("watches")]),M=!H.wakes.length&&!e.length,{examples:t}=M?await this.hestia.call("guide"):{examples:[]};return{...H,...V,watches:e,examples:t,unheard:await this.isUnheard()}}async isUnheard(){let{admin:H,hass:V,server:e}=this.hestia;if(!H)return!1;let{issues:M}=await V.callWS({type:"repairs/list_issues"});return M.some(t=>t.issue_id===`not_an_assistant_${e}`&&!t.ignored)}troubles({problems:H,missed:V,wakes:e,watches:M}){let t=(i,a,o)=>g({icon:i,title:a,lines:[o],look:"trouble"});return[...H.map(({kind:i,detail:a})=>t(z1,F(`problem.${i}`)??r("problem.other",{name:i}),a)),...V.map(({title:i,at:a})=>t(Z2,c(i),r("problem.missed",{when:p1(a)}))),...e.filter(({error:i})=>i).map(({title:i,error:a})=>t(Z2,c(i),a)),...M.filter(({lost:i})=>i.length).map(({lost:i,summary:a})=>t(W1,r("watch.lost",{names:i.join(", ")}),c(a)))]}welcome({examples:H}){let e=[...new Set(H.map(({topic:M})=>M))].slice(0,N2).flatMap(M=>H.find(({topic:t})=>t===M)??[]);return l(r("welcome.title"),[s(r("welcome.text")),a2(e.map(({text:M})=>M),M=>this.ask.suggest(M)),u(r("guide.title"),()=>this.hestia.go("guide"))])}show(H){let{hestia:V}=this,e=()=>this.data,M=this.troubles(H),t=[...H.wakes.filter(({ringing:x})=>x),...H.rang],i=H.wakes.filter(({ringing:x})=>!x),a=i.filter(({kind:x})=>x==="timer"),o=i.filter(({kind:x,at:P,private:K})=>x!=="timer"&&P&&!K),p=H.watches.filter(x=>!x.paused&&!x.private),n=u(r("see_all"),()=>V.go("planned")),v=x=>x.map(P=>l2(V,P,e));return A`<hestia-ask .hestia=${V}></hestia-ask> ${H.unheard?l(r("voice.title"),s(r("voice.text")),u(r("voice.set_up"),()=>V.go("/config/repairs"))):d}
${M.length?l(r("today.attention"),S(M),d,"warning"):d}
${t.length?l(r("today.rung"),S(t.map(x=>D2(V,x)))):d}
${!H.wakes.length&&!H.watches.length?this.welcome(H):A`<div class="columns">
<div class="column">
${a.length?l(r("timers"),S(v(a))):d}
${l(r("today.next"),S(v(o.slice(0,N2)),r("empty.next")),n)}
</div>
<div class="column">
${l(r("today.watching"),S(p.slice(0,N2).map(x=>s2(V,x,e)),r("empty.watches")),n)}
</div>
</div>`}`}};m([I("hestia-ask")],D1.prototype,"ask",2),D1=m([O("hestia-today")],D1);var y3="/hestia",u0=3e3,b3={today:O5,planned:J2,activity:A5,memory:K2,guide:C5,settings:_1},Z0={today:L=>A`<hestia-today .hestia=${L}></hestia-today>`,planned:L=>A`<hestia-planned .hestia=${L}></hestia-planned>`,activity:L=>A`<hestia-activity .hestia=${L}></hestia-activity>`,memory:L=>A`<hestia-memory .hestia=${L}></hestia-memory>`,guide:L=>A`<hestia-guide .hestia=${L}></hestia-guide>`,settings:L=>A`<hestia-settings .hestia=${L}></hestia-settings>`},N=class extends b{constructor(){super(...arguments);this.narrow=!1;this.profile="";this.hear=({servers:H,changed:V})=>{this.servers=H;let e=H.find(({id:M})=>M===this.hestia?.server)??H[0];if(e&&e.id!==this.hestia?.server&&this.choose(e.id),!!this.hestia){this.hestia.link=e?.link??"down";for(let M of this.hestia.listeners)M(V[this.hestia.server]??[])}}}go(H){history.pushState(null,"",H.startsWith("/")?H:`${y3}/${H}`),dispatchEvent(new CustomEvent("location-changed",{detail:{replace:!1}}))}connectedCallback(){super.connectedCallback(),this.requestUpdate()}disconnectedCallback(){super.disconnectedCallback(),this.subscription?.then(H=>H()).catch(()=>{}),this.subscription=void 0}shouldUpdate(H){if(!this.hass)return!1;let V=H.get("hass")?.dockedSidebar;return this.profile=V3(this.hass),this.isConnected&&(this.subscription??=this.subscribe()),!H.has("hass")||H.size>1||V!==this.hass.dockedSidebar}async subscribe(){let{connection:H}=this.hass,V=()=>{H.removeEventListener("ready",V),this.isConnected&&(this.subscription=this.subscribe())};for(;this.isConnected;)try{let e={type:`${T2}/subscribe`},M=await H.subscribeMessage(this.hear,e,{resubscribe:!1});return H.addEventListener("ready",V),()=>(H.removeEventListener("ready",V),M())}catch{await new Promise(e=>setTimeout(e,u0))}return()=>{}}choose(H){this.hestia=new t2(H,this),this.hestia.link=this.servers?.find(V=>V.id===H)?.link??"down"}renderTabs(H,V){let e=(M,t)=>{M.ctrlKey||M.metaKey||(M.preventDefault(),this.go(t))};return A`<nav aria-label="Hestia">
${H.map(M=>A`<a
href="${y3}/${M}"
aria-current=${M===V?"page":"false"}
@click=${t=>e(t,M)}
>
${z(b3[M])}<span>${r(`tab.${M}`)}</span>
</a>`)}
</nav>`}renderServers(H){let V=e=>this.choose(e.target.value);return A`<select aria-label=${r("server")} @change=${V}>
${H.map(({id:e,title:M})=>A`<option value=${e} ?selected=${e===this.hestia?.server}>${M}</option>`)}
</select>`}render(){let{hestia:H,servers:V=[]}=this,e=this.hass.user?.is_admin,M=Object.keys(b3).filter(o=>e||o!=="settings"),t=M.find(o=>this.route?.path===`/${o}`)??"today",i=H?.link??(this.servers?"down":"connecting"),a=()=>this.dispatchEvent(new Event("hass-toggle-menu",{bubbles:!0,composed:!0}));return A`
<header>
${this.narrow||this.hass.dockedSidebar==="always_hidden"?y({label:r("sidebar"),icon:l5,run:a}):d}
<h1>Hestia</h1>
${V.length>1?this.renderServers(V):d}
</header>
${this.renderTabs(M,t)}
<main>
<div class="page">
${i==="live"||i==="connecting"?d:A`<p class="alert" role="alert">${r(`link.${i}`)}</p>`}
${i==="connecting"?A`<p class="waiting">${r("link.connecting")}</p>`:d}
${H?g1(H.server+this.profile,Z0[t](H)):d}
</div>
</main>
${g1(this.profile,A`<hestia-overlays></hestia-overlays>`)}
`}};N.styles=[X,i3],m([D({attribute:!1})],N.prototype,"hass",2),m([D({type:Boolean,reflect:!0})],N.prototype,"narrow",2),m([D({attribute:!1})],N.prototype,"route",2),m([I("hestia-overlays")],N.prototype,"overlays",2),m([f()],N.prototype,"servers",2),m([f()],N.prototype,"hestia",2),m([f()],N.prototype,"profile",2),N=m([O("hestia-panel")],N);export{N as Panel};
/*! Bundled license information:

@lit/reactive-element/css-tag.js:
  (**
   * @license
   * Copyright 2019 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@lit/reactive-element/reactive-element.js:
lit-html/lit-html.js:
lit-element/lit-element.js:
@lit/reactive-element/decorators/custom-element.js:
@lit/reactive-element/decorators/property.js:
@lit/reactive-element/decorators/state.js:
@lit/reactive-element/decorators/event-options.js:
@lit/reactive-element/decorators/base.js:
@lit/reactive-element/decorators/query.js:
@lit/reactive-element/decorators/query-all.js:
@lit/reactive-element/decorators/query-async.js:
@lit/reactive-element/decorators/query-assigned-nodes.js:
lit-html/directive.js:
  (**
   * @license
   * Copyright 2017 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/is-server.js:
  (**
   * @license
   * Copyright 2022 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@lit/reactive-element/decorators/query-assigned-elements.js:
lit-html/directives/keyed.js:
  (**
   * @license
   * Copyright 2021 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directive-helpers.js:
lit-html/directives/live.js:
  (**
   * @license
   * Copyright 2020 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/if-defined.js:
lit-html/directives/style-map.js:
  (**
   * @license
   * Copyright 2018 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)
*/
